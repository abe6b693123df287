"""Kinds of question that the solver and the rules engine answer.

Each kind has a fixed list of cases, so that none is repeated until all have been asked.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from hanoi.errors import IllegalMove
from hanoi.learn.counting import is_mersenne_prime, tower_moves
from hanoi.learn.trivia.question import Draft, towers
from hanoi.notation.positions import parse_position
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS
from hanoi.solvers import par, solve
from hanoi.wording import counted, duration, rough_duration


class Generator(NamedTuple):
    topic: str
    cases: Sequence[int]
    make: Callable[[int, Random], Draft]


def _wrong_numbers(value: int, lowest: int, random: Random, step: int = 1) -> list[int]:
    """Three numbers that make a run of four with `value`, whose place in the run is random."""
    below = random.randint(0, min(3, (value - lowest) // step))
    return [value + step * offset for offset in range(-below, 4 - below) if offset]


def _tower_par(discs: int) -> int:
    return par(Puzzle.tower(discs))


def _fewest_moves(discs: int, random: Random) -> Draft:
    return Draft(
        f"What is the fewest number of moves for a tower of {discs} discs?",
        f"{_tower_par(discs):,}",
        [f"{_tower_par(other):,}" for other in _wrong_numbers(discs, 2, random)],
        f"Move {discs - 1} discs aside in {_tower_par(discs - 1):,} moves, move the largest, and "
        f"move them back on top: {_tower_par(discs):,} in all, which is 2^{discs} − 1.",
        asks=towers(discs),
        reveals=towers(discs - 1),
    )


def _discs_for_moves(discs: int, random: Random) -> Draft:
    moves = _tower_par(discs)
    return Draft(
        f"A perfect game took {moves:,} moves. How many discs were in the tower?",
        counted(discs, "disc"),
        [counted(other, "disc") for other in _wrong_numbers(discs, 2, random)],
        f"Add one to get a power of two: {moves + 1:,} is 2^{discs}.",
        asks=towers(discs),
    )


def _time_taken(discs: int, random: Random) -> Draft:
    def roughly(some_discs: int) -> str:
        return rough_duration(_tower_par(some_discs))

    return Draft(
        f"At one move a second, roughly how long does a tower of {discs} discs take?",
        roughly(discs),
        [roughly(other) for other in _wrong_numbers(discs, 3, random, step=3)],
        f"It is {_tower_par(discs):,} moves, or {duration(_tower_par(discs))}. "
        "Every extra disc doubles the time.",
        asks=towers(discs),
    )


def _prime_count(exponent: int, random: Random) -> Draft:
    nearby = [n for n in range(max(4, exponent - 6), exponent + 8) if not is_mersenne_prime(n)]
    return Draft(
        "For which of these towers is the fewest number of moves a prime?",
        counted(exponent, "disc"),
        [counted(n, "disc") for n in nearby if n % 2],
        f"2^{exponent} − 1 is {tower_moves(exponent):,}, a Mersenne prime. The number of discs "
        "has to be prime for that, but it isn't enough: 11 and 23 both fail.",
        reveals=frozenset(["numbers.mersenne-name", "numbers.prime-exponent"]),
    )


def _disc_at_move(number: int, random: Random) -> Draft:
    disc = solve(Puzzle.tower(8))[number - 1].disc
    return Draft(
        f"In a perfect game of 8 discs, which disc makes move {number}? Disc 1 is the smallest.",
        f"Disc {disc}",
        [f"Disc {other}" for other in _wrong_numbers(disc, 1, random)],
        f"In binary {number} is {number:b}. Count the zeros at its end and add one: disc {disc}.",
        reveals=frozenset(["patterns.zeros"]),
    )


def _times_moved(case: int, random: Random) -> Draft:
    discs, disc = divmod(case, 10)
    times = sum(move.disc == disc for move in solve(Puzzle.tower(discs)))
    return Draft(
        f"In a perfect game of {discs} discs, how often does disc {disc} move? "
        "Disc 1 is the smallest.",
        counted(times, "time"),
        [counted(2**power, "time") for power in _wrong_numbers(discs - disc, 0, random)],
        "The largest disc moves once, and each smaller one twice as often as the one below it: "
        f"2^{discs - disc} is {times}.",
    )


def _four_pegs(discs: int, random: Random) -> Draft:
    def moves(some_discs: int) -> int:
        return par(Puzzle.tower(some_discs, rules=FOUR_PEGS))

    return Draft(
        f"{discs} discs take {_tower_par(discs):,} moves on three pegs. How many on four?",
        str(moves(discs)),
        [str(moves(other)) for other in _wrong_numbers(discs, 2, random)],
        "Park some small discs on the extra peg, move the rest on three pegs, then fetch the "
        f"parked ones. The best split takes {moves(discs)} moves.",
        reveals=towers(discs),
    )


_PICTURED = ("ABCA", "BACB", "AACB", "CBAB", "BBAC", "ACBA", "CABC", "BCBA", "ABAC", "CCAB")


def _pictured(case: int) -> tuple[Position, list[tuple[int, int]]]:
    """A position with a disc on every peg, and the (source, target) of its three legal moves."""
    position = parse_position(_PICTURED[case], 4)
    return position, [move[1:] for move in CLASSIC.legal_moves(position)]


def _move_in_words(pair: tuple[int, int]) -> str:
    """Pegs go by their side, as their letters would be confused with the answers' A to D."""
    source, target = (("left", "middle", "right")[peg] for peg in pair)
    return f"From the {source} peg to the {target}"


def _best_move(case: int, random: Random) -> Draft:
    position, legal = _pictured(case)
    solution = solve(Puzzle.tower(4).starting_at(position))
    best = solution[0]
    illegal = random.choice([pair for pair in CLASSIC.pairs if pair not in legal])
    return Draft(
        "All four discs must end on the right peg. Which move starts the shortest way there?",
        _move_in_words(best[1:]),
        [_move_in_words(pair) for pair in (*legal, illegal) if pair != best[1:]],
        "Work back from the largest disc that is out of place: every smaller one must get out of "
        f"its way. That starts with disc {best.disc}, and takes {solution.length} moves in all.",
        position=str(position),
        asks=frozenset([str(position)]),
    )


def _illegal_move(case: int, random: Random) -> Draft:
    position, legal = _pictured(case)
    pair = random.choice([pair for pair in CLASSIC.pairs if pair not in legal])
    reason = ""
    try:
        CLASSIC.move(position, *pair)
    except IllegalMove as refusal:
        reason = str(refusal)
    return Draft(
        "Which of these moves is against the rules here?",
        _move_in_words(pair),
        [_move_in_words(each) for each in legal],
        f"{reason} Between two pegs only one direction is ever legal: the smaller top disc moves.",
        source="Worked out by this bot's rules engine",
        position=str(position),
        asks=frozenset([str(position)]),
    )


def _moves_left(case: int, random: Random) -> Draft:
    position, _ = _pictured(case)
    moves = par(Puzzle.tower(4).starting_at(position))
    return Draft(
        "What is the fewest number of moves that gets all four discs onto the right peg from here?",
        counted(moves, "move"),
        [counted(other, "move") for other in _wrong_numbers(moves, 1, random)],
        "Go down from the largest disc. Each disc k that is not where the larger ones need it "
        f"costs 2^(k−1) moves, and here those add up to {moves}.",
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
