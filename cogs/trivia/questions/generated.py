"""Kinds of question that the solver and the rules engine answer.

Each kind has a fixed list of cases, so that none is repeated until all have been asked. A case
always gives the same draft, which lets a stored question be worded again from its key.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cogs.trivia.questions.question import Draft, towers
from hanoi.language.formats import count_of_discs, count_of_moves, duration, rough_duration
from hanoi.language.text import joined, tr, trn
from hanoi.learn.counting import is_mersenne_prime, tower_moves
from hanoi.notation.positions import parse_position
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS
from hanoi.solvers import par, solve


class Generator(NamedTuple):
    topic: str
    cases: Sequence[int]
    make: Callable[[int], Draft]


def _wrong_numbers(value: int, lowest: int, step: int = 1) -> list[int]:
    """The numbers on either side of `value`. Any three in a row make a run of four with it."""
    nearby = range(value - 3 * step, value + 4 * step, step)
    return [number for number in nearby if number >= lowest and number != value]


def _tower_par(discs: int) -> int:
    return par(Puzzle.tower(discs))


def _number(number: int) -> str:
    return joined("", [number])


def _fewest_moves(discs: int) -> Draft:
    return Draft(
        trn(
            "What is the fewest number of moves for a tower of {n} disc?",
            "What is the fewest number of moves for a tower of {n} discs?",
            discs,
        ),
        _number(_tower_par(discs)),
        [_number(_tower_par(other)) for other in _wrong_numbers(discs, 2)],
        trn(
            "Move the smaller discs aside in {n} move, move the largest, and move them back on "
            "top: {total} in all, which is 2^{discs} − 1.",
            "Move the smaller discs aside in {n} moves, move the largest, and move them back on "
            "top: {total} in all, which is 2^{discs} − 1.",
            _tower_par(discs - 1),
            total=_tower_par(discs),
            discs=discs,
        ),
        asks=towers(discs),
        reveals=towers(discs - 1),
    )


def _discs_for_moves(discs: int) -> Draft:
    moves = _tower_par(discs)
    return Draft(
        trn(
            "A perfect game took {n} move. How many discs were in the tower?",
            "A perfect game took {n} moves. How many discs were in the tower?",
            moves,
        ),
        count_of_discs(discs),
        [count_of_discs(other) for other in _wrong_numbers(discs, 2)],
        tr("Add one to get a power of two: {power} is 2^{discs}.", power=moves + 1, discs=discs),
        asks=towers(discs),
    )


def _time_taken(discs: int) -> Draft:
    def roughly(some_discs: int) -> str:
        return rough_duration(_tower_par(some_discs))

    return Draft(
        trn(
            "At one move a second, roughly how long does a tower of {n} disc take?",
            "At one move a second, roughly how long does a tower of {n} discs take?",
            discs,
        ),
        roughly(discs),
        [roughly(other) for other in _wrong_numbers(discs, 3, step=3)],
        # Translators: {time} is such as “9 hours 6 minutes” or “about 136 years”.
        trn(
            "It is {n} move, or {time}. Every extra disc doubles the time.",
            "It is {n} moves, or {time}. Every extra disc doubles the time.",
            _tower_par(discs),
            time=duration(_tower_par(discs)),
        ),
        asks=towers(discs),
    )


def _prime_count(exponent: int) -> Draft:
    nearby = [n for n in range(max(4, exponent - 6), exponent + 8) if not is_mersenne_prime(n)]
    return Draft(
        tr("For which of these towers is the fewest number of moves a prime?"),
        count_of_discs(exponent),
        [count_of_discs(n) for n in nearby if n % 2],
        tr(
            "2^{discs} − 1 is {prime}, a Mersenne prime. The number of discs has to be prime for "
            "that, but it isn't enough: 11 and 23 both fail.",
            discs=exponent,
            prime=tower_moves(exponent),
        ),
        reveals=frozenset(["numbers.mersenne-name", "numbers.prime-exponent"]),
    )


def _disc_at_move(number: int) -> Draft:
    def named(some_disc: int) -> str:
        return tr("Disc {disc}", disc=some_disc)

    disc = int(solve(Puzzle.tower(8))[number - 1].disc)
    return Draft(
        tr(
            "In a perfect game of 8 discs, which disc makes move {number}? Disc 1 is the smallest.",
            number=number,
        ),
        named(disc),
        [named(other) for other in _wrong_numbers(disc, 1)],
        tr(
            "In binary {number} is {binary}. Count the zeros at its end and add one: disc {disc}.",
            number=number,
            binary=format(number, "b"),
            disc=disc,
        ),
        reveals=frozenset(["patterns.zeros"]),
    )


def _times_moved(case: int) -> Draft:
    def how_often(count: int) -> str:
        # Translators: an answer to “how often does disc 3 move?”
        return trn("{n} time", "{n} times", count)

    discs, disc = divmod(case, 10)
    times = sum(move.disc == disc for move in solve(Puzzle.tower(discs)))
    return Draft(
        trn(
            "In a perfect game of {n} disc, how often does disc {disc} move? "
            "Disc 1 is the smallest.",
            "In a perfect game of {n} discs, how often does disc {disc} move? "
            "Disc 1 is the smallest.",
            discs,
            disc=disc,
        ),
        how_often(times),
        [how_often(2**power) for power in _wrong_numbers(discs - disc, 0)],
        tr(
            "The largest disc moves once, and each smaller one twice as often as the one below "
            "it: 2^{exponent} is {times}.",
            exponent=discs - disc,
            times=times,
        ),
    )


def _four_pegs(discs: int) -> Draft:
    def moves(some_discs: int) -> int:
        return par(Puzzle.tower(some_discs, rules=FOUR_PEGS))

    return Draft(
        # Translators: {discs} is from 5 to 10.
        trn(
            "{discs} discs take {n} move on three pegs. How many on four?",
            "{discs} discs take {n} moves on three pegs. How many on four?",
            _tower_par(discs),
            discs=discs,
        ),
        _number(moves(discs)),
        [_number(moves(other)) for other in _wrong_numbers(discs, 2)],
        trn(
            "Park some small discs on the extra peg, move the rest on three pegs, then fetch the "
            "parked ones. The best split takes {n} move.",
            "Park some small discs on the extra peg, move the rest on three pegs, then fetch the "
            "parked ones. The best split takes {n} moves.",
            moves(discs),
        ),
        reveals=towers(discs),
    )


_PICTURED = ("ABCA", "BACB", "AACB", "CBAB", "BBAC", "ACBA", "CABC", "BCBA", "ABAC", "CCAB")

# Pegs go by their side, as their letters would be confused with the answers' A to D.
_MOVES_IN_WORDS = {
    (0, 1): tr("From the left peg to the middle"),
    (0, 2): tr("From the left peg to the right"),
    (1, 0): tr("From the middle peg to the left"),
    (1, 2): tr("From the middle peg to the right"),
    (2, 0): tr("From the right peg to the left"),
    (2, 1): tr("From the right peg to the middle"),
}


def _pictured(case: int) -> tuple[Position, list[tuple[int, int]], tuple[int, int]]:
    """A position, and the (source, target) of its three legal moves and of an illegal one."""
    position = parse_position(_PICTURED[case], 4)
    legal = [move[1:] for move in CLASSIC.legal_moves(position)]
    illegal = [pair for pair in CLASSIC.pairs if pair not in legal]
    return position, legal, illegal[case % len(illegal)]


def _best_move(case: int) -> Draft:
    position, legal, illegal = _pictured(case)
    solution = solve(Puzzle.tower(4).starting_at(position))
    best = solution[0]
    return Draft(
        # Translators: “right” is the side, here and in the other questions with a picture.
        tr("All four discs must end on the right peg. Which move starts the shortest way there?"),
        _MOVES_IN_WORDS[best[1:]],
        [_MOVES_IN_WORDS[pair] for pair in (*legal, illegal) if pair != best[1:]],
        trn(
            "Work back from the largest disc that is out of place: every smaller one must get out "
            "of its way. That starts with disc {disc}, and takes {n} move in all.",
            "Work back from the largest disc that is out of place: every smaller one must get out "
            "of its way. That starts with disc {disc}, and takes {n} moves in all.",
            solution.length,
            disc=best.disc,
        ),
        position=str(position),
        asks=frozenset([str(position)]),
    )


def _illegal_move(case: int) -> Draft:
    position, legal, illegal = _pictured(case)
    disc, below = (position.top(peg) for peg in illegal)
    reason = tr("Disc {disc} can't go on disc {below}.", disc=disc, below=below)
    rule = tr("Between two pegs only one direction is ever legal: the smaller top disc moves.")
    return Draft(
        tr("Which of these moves is against the rules here?"),
        _MOVES_IN_WORDS[illegal],
        [_MOVES_IN_WORDS[pair] for pair in legal],
        joined(" ", [reason, rule]),
        # Translators: fills the blank of “Source: {source}.”
        source=tr("Worked out by this bot's rules engine"),
        position=str(position),
        asks=frozenset([str(position)]),
    )


def _moves_left(case: int) -> Draft:
    position, _, _ = _pictured(case)
    moves = par(Puzzle.tower(4).starting_at(position))
    return Draft(
        tr(
            "What is the fewest number of moves that gets all four discs onto the right peg "
            "from here?"
        ),
        count_of_moves(moves),
        [count_of_moves(other) for other in _wrong_numbers(moves, 1)],
        tr(
            "Go down from the largest disc. Each disc k that is not where the larger ones need it "
            "costs 2^(k−1) moves, and here those add up to {total}.",
            total=moves,
        ),
        position=str(position),
        asks=frozenset([str(position)]),
    )


GENERATORS = {
    "fewest-moves": Generator("numbers", range(5, 14), _fewest_moves),
    "discs-for-moves": Generator("numbers", range(5, 17, 2), _discs_for_moves),
    "time-taken": Generator("numbers", (12, 15, 20, 25, 30, 32, 40, 50), _time_taken),
    "prime-count": Generator("numbers", (19,), _prime_count),
    "disc-at-move": Generator("patterns", (8, 24, 40, 48, 52, 80, 96, 99, 200), _disc_at_move),
    "times-moved": Generator("patterns", (41, 52, 61, 63, 72, 74, 83, 85), _times_moved),
    "four-pegs": Generator("patterns", (5, 6, 7, 9, 10), _four_pegs),
    "best-move": Generator("patterns", range(len(_PICTURED)), _best_move),
    "illegal-move": Generator("patterns", range(len(_PICTURED)), _illegal_move),
    "moves-left": Generator("patterns", range(len(_PICTURED)), _moves_left),
}
