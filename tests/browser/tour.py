"""`make screenshots`: plays through the demo, and saves the cards it meets at both widths."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from hanoi import Puzzle
from hanoi.pictures.animation import solution_gif
from tests import reference
from tests.browser.demo_page import DESKTOP, PHONE, demo_page, running_demo
from tests.cogs.simulator import position_in

README = {"width": 500, "height": 1300}


class Tour:
    def __init__(self, demo, folder):
        self.demo, self.folder, self.taken = demo, folder, 0
        folder.mkdir(parents=True, exist_ok=True)

    def snap(self, name, card):
        self.taken += 1
        self.demo.page.mouse.move(0, 0)
        card.screenshot(path=self.folder / f"{self.taken:02}-{name}.png")
        return card

    def show(self, name, command, shows):
        return self.snap(name, self.demo.type(f"/hanoi {command}", shows))

    def open(self, name, card, label, shows):
        return self.snap(name, self.demo.open(card, label, shows))

    def press(self, name, card, label, shows):
        self.demo.press(card, label, shows)
        return self.snap(name, card)

    def play(self, card, hops):
        for made, (source, target) in enumerate(hops, 1):
            self.demo.press(card, f"{source} → {target}", f"Moves: {made}")

    def finish_scramble(self, card, detour=False):
        start, goal = card.locator(".component-container img").get_attribute("alt").split("Goal")
        variant = "4-pegs" if "4 pegs" in card.inner_text() else "classic"
        route = reference.shortest(variant, position_in(start), position_in(goal))
        self.play(card, [route[0], route[0][::-1], *route] if detour else route)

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
        self.show("mistake", "solve 4 from:D", "no peg")

    def learning(self):
        lesson = self.show("explain", "explain 4", "Move 4 discs")
        self.demo.press(lesson, "Into step 3", "Move 3 discs from B to C")
        self.press("explain-step", lesson, "Step 2", "After step 2")
        self.show("legend", "legend", "Brahma")
        self.show("count", "count 61", "Mersenne")
        trivia = self.show("trivia", "trivia topic:patterns questions:2", "Question 1")
        self.open("trivia-verdict", trivia, "A", "Source")
        self.press("trivia-next", trivia, "Next question", "Question 2")
        self.press("trivia-podium", trivia, "Finish", "Podium")
        self.press("revealed", self.demo.type("/hanoi trivia", "Trivia"), "Reveal answer", "Source")
        self.show("help", "help", "Commands")

    def playing(self):
        game = self.show("play", "play", "Moves: 0")
        self.play(game, ["AB", "BC", "AB", "CB", "AC", "BA", "BC", "AC"])
        review = self.open("review", self.snap("won", game), "Review", "wasted")
        self.open("replay", review, "Replay", "Replay")
        self.demo.type("/hanoi play 2", "Moves: 0")
        self.show("won-in-par", "move AB AC BC", "in par")
        game = self.show("four-pegs", "play 8 pegs:4", "Moves: 0")
        self.play(game, ["AB", "AC"])
        self.press("hint", game, "Hint", "Hint:")
        question = self.show("replace", "play 4 rules:cyclic", "Replace it")
        game = self.open("cyclic", question, "Start new game", "Cyclic")
        self.press("gave-up", game, "Give up", "Gave up")
        self.show("adjacent", "play 6 rules:adjacent", "Adjacent")
        self.show("settings", "settings style:text", "as text")
        self.show("text-board", "play 5 mode:scramble", "Goal")
        self.demo.type("/hanoi settings style:picture", "as pictures")

    def competing(self):
        daily = self.show("daily", "daily", "Daily #")
        self.finish_scramble(daily, detour=True)
        self.open("share", self.snap("daily-won", daily), "Share", "got closer")
        race = self.show("challenge", "race 3 opponent:Manager", "challenged")
        self.demo.view_as("Manager")
        self.press("lobby", race, "Join", "2 of 2")
        self.demo.view_as("Player")
        self.demo.press(race, "Start", "Press Play")
        game = self.open("race-game", race, "Play", "Moves: 0")
        self.finish_scramble(game)
        self.snap("race-game-won", game)
        self.demo.view_as("Manager")
        self.finish_scramble(self.demo.open(self.snap("race", race), "Play", "Moves: 0"), True)
        expect(race).to_contain_text("Standings")
        self.snap("standings", race)
        self.press("called-off", self.demo.type("/hanoi race 4", "1 of 10"), "Leave", "Called off")
        self.show("records", "leaderboard", "Server records")
        self.show("board", "leaderboard discs:3", "Classic")
        self.show("season", "leaderboard board:season", "points")
        self.show("stats", "stats player:Player", "Personal bests")

    def managing(self):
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

        save("solve", demo.type("/hanoi solve 4", "15 moves"))
        game = demo.type("/hanoi play 4", "Moves: 0")
        best = [source + target for _, source, target in reference.recursive(4)]
        for made, (source, target) in enumerate([*best[:3], "CA", "AC", *best[3:]], 1):
            demo.press(game, f"{source} → {target}", f"Moves: {made}")
            if made == 8:
                save("play", game)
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
            for part in (tour.solving, tour.learning, tour.playing, tour.competing, tour.managing):
                part()
        print(f"Saved {tour.taken} cards in {tour.folder}")
