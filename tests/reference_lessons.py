"""Reads a lesson as a player would, and checks each thing that it says without the engine."""

import re

from tests import reference_piles as reference
from tests.reference_piles import name, size

PEGS = "ABCD"
DISC = r"(\d+[ab]?)"
AIM = re.compile(
    r"Disc (\d+) must reach (\w)(?: by way of (\w))?, "
    r"(?:so discs? (?:1–)?(\d+) go(?:es)? to (\w) first|and its way (?:to \3 )?is clear)\."
)
PLAYING = re.compile(r"Playing ((?:\w → \w(?:, )?)+)(?:… \((\d+) moves\))? would (.*?)\. (.*)")
PURPOSE = re.compile(
    rf"get disc {DISC} (home )?to (\w)"
    rf"(?:, to make way for disc {DISC}|, on its way to (\w)|(, to come back later))?"
)


def turned(disc):
    return disc.translate(str.maketrans("NS", "SN"))


def pile(piles, peg):
    return piles[PEGS.index(peg)]


def has_stack(piles, peg, discs):
    return [size(each) for each in pile(piles, peg)[-discs:]] == [*range(discs, 0, -1)]


def model_game(planner, start, random):
    """The hops that a `Planner` plays to its goal, choosing at random between equal ones."""
    hops, stage = [], 0
    while start != planner.goal:
        stage = max(stage, planner.home(start))
        choices = reference.closer(planner.rules, start, planner.aim(stage))
        hop, start = random.choice(sorted(choices.items()))
        hops.append(hop)
    return hops


class Line:
    """A way from `start` to `goal`, which must be a shortest one."""

    def __init__(self, rules, start, goal, hops):
        self.hops, self.boards = hops, [start]
        to_go = reference.distances_to(rules, goal)
        for hop in hops:
            self.boards.append(reference.closer(rules, self.boards[-1], to_go)[hop])
        assert self.boards[-1] == goal
        self.movers = [name(pile(b, hop[0])[-1]) for b, hop in zip(self.boards, hops, strict=False)]

    def turns_of(self, disc):
        return [turn for turn, mover in enumerate(self.movers) if mover == disc]

    def check_aim(self, text):
        """An aim on three pegs. Returns its disc, that disc's stops, and where the rest wait."""
        disc, peg, via, last, wait = AIM.fullmatch(text).groups()
        turns, stops = self.turns_of(disc), [via, peg] if via else [peg]
        assert [self.hops[turn][1] for turn in turns[: len(stops)]] == stops
        assert bool(wait) == bool(turns[0])
        if wait:
            assert int(last) == int(disc) - 1 and has_stack(self.boards[turns[0]], wait, int(last))
        return disc, stops, wait


class Mistake(Line):
    """A wrong `hop` from `start`, and the whole of the best line that was shown with it."""

    def __init__(self, rules, start, goal, hop, hops):
        super().__init__(rules, start, goal, hops)
        self.rules, self.start, self.goal, self.hop = rules, start, goal, hop
        self.source, self.peg = hop
        self.after = reference.moves(rules, start)[hop]
        self.landed = pile(self.after, self.peg)[-1]
        self.disc = name(self.landed)
        self.to_go = reference.distances_to(rules, goal)
        self.cost = 1 + self.to_go[self.after] - self.to_go[start]
        assert self.cost > 0

    def theme_shown_by(self, why):
        """Checks every claim, and returns the key of the theme that those facts amount to."""
        text = why.replace(f"But starting with {' → '.join(self.hop)} ", "It ")
        text = text.replace(f"But {' → '.join(self.hop)} ", "It ")
        if text.startswith(f"Disc {self.disc} is already home on {self.source}, and doesn't need"):
            assert not self.turns_of(self.disc)
            return "leave-it"
        if said := AIM.match(text):
            return self.check_against_aim(*self.check_aim(said[0]), text[said.end() + 1 :])
        if said := PLAYING.fullmatch(text):
            named = [each[::4] for each in re.findall(r"\w → \w", said[1])]
            assert named == self.hops[: len(named)]
            return self.check_against_line(int(said[2] or len(named)) - 1, said[3], said[4])
        return self.check_largest_twice(text)

    def check_largest_twice(self, text):
        disc, peg, slow, via, quick = re.fullmatch(
            rf"{' → '.join(self.hop)} prepares for disc (\d+) to go straight to (\w), and that "
            r"plan takes (\d+) moves\. Moving disc \1 twice, by way of (\w), takes only (\d+): .*",
            text,
        ).groups()
        assert [self.hops[turn][1] for turn in self.turns_of(disc)] == [via, peg]
        assert int(disc) == max(map(int, self.movers)) and int(quick) == len(self.hops)
        there = [piles for piles in self.to_go if disc in pile(piles, peg)]
        to_there, piles, moves = reference.distances(self.rules, there), self.after, 1
        assert to_there[self.after] < to_there[self.start]
        while to_there[piles]:
            [piles], moves = reference.closer(self.rules, piles, to_there).values(), moves + 1
        assert int(slow) == moves + self.to_go[piles] > int(quick)
        return "largest-twice"

    def check_against_aim(self, disc, stops, wait, text):
        if text.startswith(f"Disc {self.disc} is already there"):
            assert self.source == wait and size(self.disc) < int(disc)
            assert self.disc not in self.movers[: self.turns_of(disc)[0]]
            return "leave-it"
        if text.startswith(f"It sends disc {disc} to {self.peg}, and it has to move again"):
            rest = reference.shortest(self.rules, self.after, self.goal)
            assert disc == self.disc and self.peg not in stops
            assert disc in Line(self.rules, self.after, self.goal, rest).movers
            return "detour"
        if text == f"It buries disc {disc} under disc 1.":
            assert pile(self.after, self.peg)[-2:] == (disc, "1")
            return "buried"
        discs, peg, harm = re.fullmatch(
            rf"It (?:puts disc |leads discs 1–)(\d+) \w+ (\w), (where|on top of) disc {disc}.*",
            text,
        ).groups()
        stacked = [each for each in self.to_go if has_stack(each, peg, int(discs))]
        to_stack = reference.distances(self.rules, stacked)
        assert to_stack[self.after] < to_stack[self.start] and peg != wait
        assert peg == stops[0] if harm == "where" else disc in pile(self.start, peg)
        return "wrong-peg"

    def check_against_line(self, turn, purpose, harm):
        turns = self.turns_of(self.disc)
        if said := re.fullmatch(r"turn disc (\d) over twice, to land on (\w) as (\w+)", purpose):
            assert (said[1], said[2], turn) == (self.disc, self.peg, turns[1])
            assert pile(self.boards[turn + 1], self.peg)[-1] == said[3] != self.landed
            assert harm == f"It turns it only once, so it lands as {self.landed}."
            return "turning"
        disc, home, peg, helped, onward, returns = PURPOSE.fullmatch(purpose).groups()
        assert (self.movers[turn], self.hops[turn][1]) == (disc, peg)
        again = [each for each in self.turns_of(disc) if each > turn]
        assert bool(home) == (not again) == (not (helped or onward or returns))
        if onward or returns:
            assert self.hops[again[0]][1] == (onward or self.hops[turn][0])
        if helped:
            assert any(self.is_helped(turn, each, helped) for each in range(turn, again[0]))
        if harm.startswith(f"It sends disc {self.disc} to {self.peg}, and it has to move again"):
            assert turns == [turn] and peg != self.peg
            return "detour"
        return self.check_obstacle(turn, harm)

    def is_helped(self, turn, later, disc):
        """Whether move `later` is that disc's, and needs move `turn` to have left its peg."""
        left = self.hops[turn][0]
        stayed = pile(self.boards[turn], left)
        if self.movers[later] != disc or left not in self.hops[later]:
            return False
        if self.hops[later][0] == left:
            return disc in map(name, stayed)
        lifted = pile(self.boards[later], self.hops[later][0])[-1]
        if self.rules == "london":
            return len(stayed) == sum(map(len, self.goal)) - PEGS.index(left)
        repels = self.rules == "magnetic" and turned(lifted)[-1] != stayed[-1][-1]
        return size(lifted) > size(stayed[-1]) or repels

    def board_before(self, turn):
        """The line played up to there after the mistake, with the misplaced disc left alone."""
        piles = self.after
        for mover, hop in zip(self.movers[:turn], self.hops, strict=False):
            if mover != self.disc:
                assert name(pile(piles, hop[0])[-1]) == mover
                piles = reference.moves(self.rules, piles)[hop]
        return piles

    def check_obstacle(self, turn, text):
        piles, mover, (source, target) = self.board_before(turn), self.movers[turn], self.hops[turn]
        if text == f"It buries disc {mover} under disc {self.disc}.":
            assert [mover, self.disc] == list(map(name, pile(piles, source)[-2:]))
            return "buried"
        onto, lifted = pile(piles, target), pile(piles, source)[-1]
        assert name(lifted) == mover and self.landed in onto
        if self.hops[turn] in reference.moves(self.rules, piles):
            assert text.startswith(f"It puts disc {self.disc} there first, ")
            assert onto[-1] == self.landed
            self.check_what_follows(turn, text)
            return "twins-order" if size(mover) == size(self.disc) else "longest-stay"
        if self.rules == "london":
            assert text == (
                f"It gives disc {self.disc} the place that disc {mover} needs, as {target} holds "
                f"only {len(onto)}."
            )
            return "room"
        assert onto[-1] == self.landed
        if size(self.landed) > size(mover):
            assert text == (
                f"It puts {self.landed} there first, and disc {mover} can't land on it as "
                f"{turned(lifted)}: the poles must match."
            )
            return "poles"
        assert text.endswith(f", and disc {mover} can't go on a smaller disc.")
        if self.rules in ("star", "adjacent") and target == "B":
            assert text.startswith(f"It blocks B, the hub, with disc {self.disc},")
            return "hub"
        assert text.startswith(f"It puts disc {self.disc} there first,")
        return "parking" if len(piles) == 4 else "wrong-peg"

    def check_what_follows(self, turn, text):
        """Move `turn` lands on the misplaced disc, which is still covered when it is needed."""
        mover, turns = self.movers[turn], self.turns_of(self.disc)
        due = turns[0] if self.hops[turns[0]][1] == self.peg else turns[1]
        stacked = list(map(name, pile(self.board_before(due), self.peg)))
        assert due > turn and stacked.index(mover) == stacked.index(self.disc) + 1
        if f"trapped under disc {mover} " in text:
            assert self.hops[due][1] != self.peg
        else:
            wanted = list(map(name, pile(self.boards[due + 1], self.peg)))
            assert text.endswith(f"should lie above disc {mover}.")
            assert wanted.index(mover) < wanted.index(self.disc)
