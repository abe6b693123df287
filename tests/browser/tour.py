"""`make screenshots`: plays through the demo, and saves the cards it meets at both widths."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from hanoi import Puzzle
from hanoi.pictures.animation import solution_gif
from tests.browser.demo_page import DESKTOP, PHONE, demo_page, running_demo

README = {"width": 500, "height": 1300}


class Tour:
    def __init__(self, demo, folder):
        self.demo, self.folder, self.taken = demo, folder, 0
        folder.mkdir(parents=True, exist_ok=True)

    def snap(self, name, card):
        self.taken += 1
        self.demo.page.mouse.move(0, 0)
        self.demo.page.wait_for_timeout(300)  # for pictures to load and the channel to scroll
        card.screenshot(path=self.folder / f"{self.taken:03}-{name}.png")
        return card

    def show(self, name, command, shows):
        return self.snap(name, self.demo.type(f"/hanoi {command}", shows))

    def open(self, name, card, label, shows):
        return self.snap(name, self.demo.open(card, label, shows))

    def press(self, name, card, label, shows):
        self.demo.press(card, label, shows)
        return self.snap(name, card)

    def finish(self, card, detour=False):
        route = self.demo.route(card)
        self.demo.play(card, [route[0], route[0][::-1], *route] if detour else route)

    def give_up(self, name, card):
        self.demo.press(card, "More…", "Back")
        self.press("asking", card, "Give up", "can't be undone")
        return self.press(name, card, "Give up", "Gave up")

    def choose(self, name, card, option, shows):
        self.demo.choose(card, option, shows)
        return self.snap(name, card)

    def solving(self):
        self.snap("welcome", self.demo.last)
        self.show("empty-board", "leaderboard discs:3", "Nobody")
        self.show("empty-stats", "stats", "No finished games")
        self.open("animation", self.show("solve", "solve 4", "15 moves"), "Animate", "15 moves")
        largest = self.show("solve-64", "solve 64 move:50%", "Page")
        self.open("too-large", largest, "Download", "upload limit")
        positions = self.show("positions", "solve 3 from:ABB to:BAA", "5 moves")
        self.open("download", positions, "Download", ".txt")
        self.show("eight-pegs", "solve 12 pegs:8", "best known")
        self.show("check-optimal", "check 2 moves:1 2, 1 3, 2 3", "Optimal")
        self.show("check-unfinished", "check 3 moves:AB AC", "Unfinished")
        self.show("check-solved", "check 2 moves:AC CB AC BC", "too many")
        self.show("check-illegal", "check 3 moves:AC AB AB", "Illegal move")
        cause = self.show("likely-cause", "check 3 moves:AC AB CA AC BC BA CB", "Likely cause")
        self.open("fix-it", cause, "Fix it", "Lesson")
        self.show("tie", "check 2 moves:AC AC AC", "several bugs")
        self.show("long-tie", "check 3 moves:AB AC to:C", "others")
        self.show("other-goal", "check 3 moves:AB BC AC CA AB CB AB", "seem to head for")
        self.demo.composer.fill("AC AB AC")
        self.demo.composer.press("Enter")
        expect(self.demo.last).to_contain_text("AC AB AC")
        self.demo.settle()
        pointed_at = self.snap("check-message", self.demo.type("/check these moves", "I took"))
        self.open("check-shared", pointed_at, "Share", "these moves")
        self.show("mistake", "solve 4 from:D", "no peg")

    def taking_the_course(self):
        card = self.show("course", "learn", "Lesson 1 of 8")
        self.press("course-wrong", card, "B", "You chose")
        card = self.show("block", "learn lesson:3", "Taps: 0")
        self.demo.press(card, "A → B", "Taps: 1")
        self.demo.press(card, "A → C", "Taps: 2")
        self.press("block-moved", card, "B → C", "Three taps")
        self.show("guided", "learn lesson:6", "Aim:")
        self.show("workshop", "learn lesson:8", "Fill in")

    def learning(self):
        lesson = self.show("explain", "explain 4", "Move 4 discs")
        self.demo.press(lesson, "Into step 3", "Move 3 discs from B to C")
        self.press("explain-step", lesson, "Step 2", "After step 2")
        self.show("legend", "legend", "Brahma")
        self.show("count", "count 61", "Mersenne")
        trivia = self.show("trivia", "trivia topic:patterns questions:2", "Question 1")
        self.open("trivia-verdict", trivia, "A", "Source")
        self.press("trivia-next", trivia, "Next question", "Question 2")
        self.demo.open(trivia, "A", "Source")
        self.press("trivia-podium", trivia, "Finish", "Podium")
        self.press("revealed", self.demo.type("/hanoi trivia", "Trivia"), "Reveal answer", "Source")
        front_door = self.show("help", "help", "Tower of Hanoi")
        self.choose("help-play", front_door, "Play", "/hanoi train")
        self.choose("help-rules", front_door, "Sets of rules", "Magnetic")

    def training(self):
        card = self.show("training", "train", "Training")
        self.finish(card)
        self.snap("training-won", card)
        self.demo.press(card, "Next puzzle", "Moves: 0")
        self.finish(card, detour=True)
        self.snap("training-lost", card)
        review = self.open("lesson", card, "Review", "Best line")
        self.press("retry", review, "Retry from here", "Moves: 0")
        self.press("drill", card, "Drill", "Drill 1 of 5")
        for number in range(1, 6):
            self.finish(card)
            if number < 5:
                self.demo.press(card, "Next puzzle", f"Drill {number + 1} of 5")
        self.snap("drill-score", card)
        for number in range(8):
            self.finish(
                card := self.demo.type("/hanoi train rules:classic", "Moves: 0"), number % 2
            )
        self.snap("tenth-puzzle", card)
        self.show("themes", "stats", "Training")
        self.show("history", "history", "Training")
        for rules in ("london", "star", "twins", "magnetic"):
            self.finish(card := self.show(f"warm-up-{rules}", f"train rules:{rules}", "New:"))
        self.snap("warm-up-won", card)

    def playing(self):
        game = self.show("play", "play", "Moves: 0")
        self.demo.play(game, ["AB", "BC", "AB", "CB", "AC", "BA", "BC", "AC"])
        review = self.open("review", self.snap("won", game), "Review", "wasted")
        self.open("replay", review, "Replay", "Replay")
        self.demo.type("/hanoi play 2", "Moves: 0")
        self.show("refused-line", "move AB AB", "Correct it")
        won = self.show("won-in-par", "move AB AC BC", "in par")
        self.open("tried", self.open("shared", won, "Share", "Try it"), "Try it", "Moves: 0")
        game = self.show("four-pegs", "play 8 pegs:4", "Moves: 0")
        self.demo.play(game, ["AB", "AC"])
        self.press("hint", game, "Hint", "Hint:")
        question = self.show("replace", "play 4 rules:cyclic", "Replace it")
        game = self.open("cyclic", question, "Start new game", "Cyclic")
        self.press("more", game, "More…", "Back")
        self.demo.press(game, "Back", "More…")
        self.give_up("gave-up", game)
        self.show("adjacent", "play 6 rules:adjacent", "Adjacent")
        self.show("settings", "settings style:text", "as text")
        self.show("text-board", "play 5 mode:scramble", "Goal")
        self.demo.type("/hanoi settings style:picture", "as pictures")

    def competing(self):
        daily = self.show("daily", "daily", "Daily #")
        if "only an example" in daily.inner_text():
            self.press("daily-begun", daily, "Play", "Moves: 0")
        self.finish(daily, detour=True)
        self.open("share", self.snap("daily-won", daily), "Share", "counted")
        race = self.show("invitation", "race 3 opponent:Manager", "challenged")
        self.demo.view_as("Manager")
        self.open("race-on", race, "Join", "the race is on")
        self.demo.view_as("Player")
        game = self.open("race-game", race, "Play", "Moves: 0")
        self.finish(game)
        self.snap("race-game-won", game)
        self.open("race-end", game, "End race", "2 minutes")
        self.demo.view_as("Manager")
        self.finish(self.demo.open(self.snap("race", race), "Play", "Moves: 0"), True)
        expect(race).to_contain_text("Standings")
        self.snap("standings", race)
        self.open("rematch", race, "Rematch", "1–0")
        self.leaving_a_rival_behind()
        lobby = self.demo.type("/hanoi race 4", "1 of 10")
        self.demo.press(
            self.open("race-leave", lobby, "Leave", "call the race off"), "Leave", "Called off"
        )
        self.snap("called-off", lobby)
        run = self.open("sprint-run", self.show("sprint", "sprint", "Sprint"), "Play", "Solved: 0")
        first, last = self.demo.route(run)
        self.demo.play(run, [first])
        self.press("sprint-next", run, " → ".join(last), "Solved: 1")
        self.show("overview", "leaderboard", "tower records")
        self.show("board", "leaderboard discs:3", "Classic")
        self.show("season", "leaderboard board:season", "points")
        self.show("stats", "stats player:Player", "Personal bests")

    def leaving_a_rival_behind(self):
        self.demo.view_as("Ada")
        race = self.demo.type("/hanoi race 3", "1 of 10")
        self.demo.view_as("Ben")
        self.demo.press(race, "Join", "2 of 10")
        self.demo.view_as("Ada")
        self.demo.press(race, "Start", "Play")
        for racer in ("Ben", "Ada"):
            self.demo.view_as(racer)
            self.finish(self.demo.open(race, "Play", "Moves: 0"))
        rematch = self.demo.open(race, "Rematch", "1 of 10")
        self.demo.view_as("Cleo")
        self.demo.press(rematch, "Join", "2 of 10")
        self.demo.view_as("Ada")
        self.open("start-without", rematch, "Start", "Start without")
        self.demo.view_as("Manager")

    def managing(self):
        self.show("post-off", "admin channel", "is off")
        self.show("post", "admin channel channel:#hanoi role:Puzzlers", "Yesterday")
        self.show("post-on", "admin channel timezone:Berlin", "Berlin")
        card = self.show("challenge", "admin challenge title:Week 3 discs:2", "Week 3")
        self.open("as-text", card, "As text", "start:")
        self.demo.press(card, "Hand in")
        self.snap("form", self.demo.page.locator("#modal-root [role=dialog]"))
        self.demo.submit("A -> B\nA -> C\nB -> C")
        expect(self.demo.last).to_contain_text("Is this what you meant?")
        self.press("handed-in", self.snap("preview", self.demo.last), "Hand in", "Handed in")
        self.open("challenge-standings", card, "Standings", "(you)")
        self.demo.press(self.demo.open(card, "Close", "Unfinished games"), "Close", "Closed")
        expect(card).to_contain_text("🥇")
        self.open("my-result", self.snap("challenge-closed", card), "My result", "Week 3")
        self.demo.view_as("Ada")
        self.demo.press(card, "Hand in late")
        self.demo.submit("Paris -> Rome\nParis -> Oslo\nRome -> Oslo")
        expect(self.demo.last).to_contain_text("Which of your pegs")
        self.press("goal-chosen", self.snap("goal-question", self.demo.last), "Rome", "Hand in")
        self.press("late-verdict", self.demo.last, "Hand in late", "perfect tower")
        self.open("late-result", card, "My result", "Late work")
        self.demo.view_as("Manager")
        self.show("gradebook", "admin gradebook", ".csv")
        self.show("server-language", "admin language", "language")
        self.show(
            "individual",
            "admin challenge title:Saturday discs:5 rules:london mode:individual",
            "London",
        )
        self.show("challenges", "challenges", "Saturday")
        self.show("export-boards", "admin export", ".csv")
        reset = self.show("reset", "admin reset board:trivia", "Empty")
        self.press("reset-done", reset, "Reset board", "Emptied")
        self.show("remove", "admin remove player:Player", "Remove Player")
        self.show("export-data", "data export", ".json")
        self.show("delete-data", "data delete", "every server")


def renew_readme_pictures():
    folder = Path("docs/images")
    (folder / "hanoi.gif").write_bytes(solution_gif(Puzzle.tower(5), "normal", 10**6))
    with TemporaryDirectory() as home, running_demo(home) as url, demo_page(url, README) as demo:

        def save(name, card):
            demo.page.mouse.move(0, 0)
            card.locator(".component-container").screenshot(path=folder / f"{name}.png")

        card = demo.type("/hanoi learn lesson:3", "Taps: 0")
        for onward in ("One more disc", "Try 64 discs"):
            demo.press(card, "A → B", "Taps: 1")
            demo.press(card, "A → C", "Taps: 2")
            demo.press(card, "B → C", "Three taps")
            demo.press(card, onward, "Taps: 0")
        demo.press(card, "A → B", "Taps: 1")
        save("block", card)
        save("check", demo.type("/hanoi check 3 moves:AC AB CA AC BC BA CB", "Likely cause"))
        game = demo.type("/hanoi play from:ABB to:BAA", "Moves: 0")
        demo.play(game, ["BA", "BC", "AC", "AB", "CB", "CA", "BA"])
        save("review", demo.open(game, "Review", "wasted"))


if __name__ == "__main__":
    if sys.argv[1:] in ([], ["readme"]):
        renew_readme_pictures()
    for name, viewport in {"phone": PHONE, "desktop": DESKTOP}.items():
        if sys.argv[1:] not in ([], [name]):
            continue
        with (
            TemporaryDirectory() as home,
            running_demo(home) as url,
            demo_page(url, viewport) as demo,
        ):
            tour = Tour(demo, Path("screenshots", name))
            for part in (
                tour.solving,
                tour.taking_the_course,
                tour.learning,
                tour.playing,
                tour.training,
                tour.competing,
                tour.managing,
            ):
                part()
        print(f"Saved {tour.taken} cards in {tour.folder}")
