"""Reads a `Why:` as a player would, and checks each thing that it says without the engine."""

import re

from tests import reference_piles as reference
from tests.reference_piles import name, size

PEGS = "ABCD"
DISC = r"(\d+[ab]?)"
PLAN = re.compile(
    rf"(?:(\d+) moves later, d|D)isc {DISC} should (go home|go|step aside) to (\w)( first| next)?"
    rf"(?:, to make way for disc {DISC}|, on its way to (\w)|, and then come back)?\. (.*)"
)


def turned(disc):
    return disc.translate(str.maketrans("NS", "SN"))


def pile(piles, peg):
    return piles[PEGS.index(peg)]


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


class Mistake:
    """A wrong `hop` from `start`, and the whole of the best `line` that was shown with it."""

    def __init__(self, rules, start, goal, hop, line):
        self.rules, self.goal, self.line = rules, goal, line
        self.source, self.peg = hop
        self.arrow = " → ".join(hop)
        self.after = reference.moves(rules, start)[hop]
        self.landed = pile(self.after, self.peg)[-1]
        self.disc = name(self.landed)
        to_go = reference.distances_to(rules, goal)
        self.cost = 1 + to_go[self.after] - to_go[start]
        self.boards = [start]
        for each in line:
            self.boards.append(reference.closer(rules, self.boards[-1], to_go)[each])
        assert self.boards[-1] == goal
        self.movers = [name(pile(b, hop[0])[-1]) for b, hop in zip(self.boards, line, strict=False)]

    def turns_of(self, disc):
        return [index for index, mover in enumerate(self.movers) if mover == disc]

    def board_before(self, index):
        """The line played up to there after the mistake, with the misplaced disc left alone."""
        piles = self.after
        for mover, hop in zip(self.movers[:index], self.line, strict=False):
            if mover != self.disc:
                assert name(pile(piles, hop[0])[-1]) == mover
                piles = reference.moves(self.rules, piles)[hop]
        return piles

    def check(self, text):
        assert re.search(rf"(costs|takes) {self.cost} extra moves?\.$", text), text
        turns = self.turns_of(self.disc)
        stops = [self.line[index][1] for index in turns]
        if text.startswith(f"Disc {self.disc} was already home on {self.source}, and never"):
            assert not turns, text
        elif said := re.match(
            rf"Disc {self.disc} could (?:wait (\d+) .*)?go straight home to (\w)", text
        ):
            assert (turns, stops) == ([int(said[1] or 0)], [said[2]]) and said[2] != self.peg, text
            assert f"From {self.peg} it has to move again" in text
        elif said := re.match(
            rf"Disc {self.disc} should reach {self.peg} in two .* as (\w+)", text
        ):
            assert stops[0] != stops[1] == self.peg, text
            assert pile(self.boards[turns[1] + 1], self.peg)[-1] == said[1] != self.landed, text
            assert f"makes it {self.landed}," in text
        elif not text.startswith("The shortest way"):
            self.check_plan(*PLAN.fullmatch(text).groups())

    def check_plan(self, later, disc, verb, peg, when, helped, onward, obstacle):
        index = int(later) if later else [" first", " next"].index(when)
        assert (self.movers[index], self.line[index][1]) == (disc, peg)
        again = [each for each in self.turns_of(disc) if each > index]
        assert (verb == "go home") == (not again)
        if verb == "step aside" or onward:
            assert self.line[again[0]][1] == (onward or self.line[index][0])
        if helped:
            assert any(self.is_helped(index, each, helped) for each in range(index, again[0]))
        self.check_obstacle(index, obstacle)

    def is_helped(self, index, later, disc):
        """Whether move `later` is that disc's, and needs move `index` to have left its peg."""
        left = self.line[index][0]
        stayed = pile(self.boards[index], left)
        if self.movers[later] != disc or left not in self.line[later]:
            return False
        if self.line[later][0] == left:
            return disc in map(name, stayed)
        lifted = pile(self.boards[later], self.line[later][0])[-1]
        if self.rules == "london":
            return len(stayed) == sum(map(len, self.goal)) - PEGS.index(left)
        repels = self.rules == "magnetic" and turned(lifted)[-1] != stayed[-1][-1]
        return size(lifted) > size(stayed[-1]) or repels

    def check_obstacle(self, index, text):
        piles, mover, (source, target) = (
            self.board_before(index),
            self.movers[index],
            self.line[index],
        )
        onto, is_legal = pile(piles, target), self.line[index] in reference.moves(self.rules, piles)
        if text.startswith(f"Playing {self.arrow} buries disc {mover} under disc {self.disc},"):
            assert [mover, self.disc] == list(map(name, pile(piles, source)[-2:]))
            return
        lifted = pile(piles, source)[-1]
        assert name(lifted) == mover
        if re.match(
            rf"Playing {self.arrow} puts disc {self.disc} there (before disc {mover}|first),", text
        ):
            assert is_legal and onto[-1] == self.landed
            self.check_what_follows(index, text)
            return
        assert not is_legal
        if said := re.match(rf"Disc {mover} would land showing (\w), but (.*) and the poles", text):
            assert turned(lifted)[-1] == said[1] != onto[-1][-1]
            assert said[2] == f"playing {self.arrow} puts {self.landed} there"
            assert onto[-1] == self.landed
        elif said := re.match(
            rf"With disc {self.disc} there, {target} would be full.* only (\d)", text
        ):
            assert self.landed in onto and len(onto) == int(said[1])
        else:
            assert onto[-1] == self.landed and size(self.landed) < size(mover)
            if self.rules in ("star", "adjacent") and target == "B":
                assert (
                    text.startswith(f"Playing {self.arrow} blocks B, the centre")
                    and f"disc {self.disc}," in text
                )
            else:
                assert text.startswith(
                    f"Playing {self.arrow} puts disc {self.disc} in the way of disc {mover},"
                )

    def check_what_follows(self, index, text):
        """Move `index` lands on the misplaced disc, which is still covered when its turn comes."""
        mover, turns = self.movers[index], self.turns_of(self.disc)
        turn = turns[0] if self.line[turns[0]][1] == self.peg else turns[1]
        stacked = list(map(name, pile(self.board_before(turn), self.peg)))
        assert turn > index and stacked.index(mover) == stacked.index(self.disc) + 1
        if "trapped" in text:
            assert f"under disc {mover} " in text and self.line[turn][1] != self.peg
            return
        assert "wrong order" in text and ("twin" in text) == (self.rules == "twins")
        wanted = pile(self.boards[turn + 1], self.peg)
        assert wanted.index(mover) < wanted.index(self.disc)
        if "twin" in text:
            piles = self.board_before(turn)
            for hop in self.line[turn + 1 :]:
                piles = reference.moves(self.rules, piles)[hop]
            swap = {mover: self.disc, self.disc: mover}
            assert tuple(tuple(swap.get(d, d) for d in each) for each in piles) == self.goal
