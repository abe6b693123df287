"""Pegs and positions as text: `B`, `ABB` (largest disc first) or `3 | 2 1 |` (bottom to top)."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from hanoi.errors import HanoiError, NotationError
from hanoi.language.formats import (
    quoted,
)
from hanoi.language.text import joined, tr, trn, verbatim
from hanoi.notation.stacks import STACK_BREAK, parse_stacks
from hanoi.position import PEG_LETTERS, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, Rules
from hanoi.solvers import check_solvable
from hanoi.stacks import Stacks

MAX_LENGTH = 400

_PEG_WORD = re.compile(r"^(?:PEG|ROD|POLE|TOWER)\s*")


def parse_puzzle(discs: int, start: str | None, goal: str | None, rules: Rules) -> Puzzle:
    """The puzzle that the `discs`, `from` and `to` options describe."""
    first = parse_position("A" if start is None else start, discs, rules)
    last = PEG_LETTERS[rules.pegs - 1] if goal is None else goal
    puzzle = Puzzle(rules, first, parse_position(last, discs, rules, is_goal=True))
    if puzzle.start == puzzle.goal:
        if (peg := puzzle.start.tower_peg) is None:
            raise HanoiError(
                tr("The start and the goal are the same position. Change one of them.")
            )
        raise HanoiError(
            tr(
                # Translators: “from” and “to” are the names of options, which stay in English.
                "“from” and “to” are both peg {peg}. "
                "Choose two different pegs: A to {letter}, or 1 to {number}.",
                peg=PEG_LETTERS[peg],
                letter=PEG_LETTERS[rules.pegs - 1],
                number=rules.pegs,
            )
        )
    check_solvable(puzzle)
    return puzzle


def parse_position(
    text: str, discs: int, rules: Rules = CLASSIC, *, is_goal: bool = False
) -> Position:
    """A position in either notation. One peg on its own means the whole tower."""
    rules.check_discs(discs)
    plain, pegs = _normalised(text), rules.pegs
    if STACK_BREAK.search(plain):
        return parse_stacks(plain, discs, rules)
    letters = _letters(plain)
    names = {name: peg for peg in range(pegs) for name in (PEG_LETTERS[peg], str(peg + 1))}
    if letters in names:
        return rules.stacking.tower(discs, names[letters], pegs, is_goal=is_goal)
    if not rules.stacking.is_classic:
        example = rules.write(rules.neighbours(rules.stacking.tower(discs, 0, pegs))[0])
        raise NotationError(
            tr(
                # Translators: {rules} is the name of a set of rules, such as Magnetic.
                "A {rules} position is each peg's discs from bottom to top, such as {example}",
                rules=rules.title,
                example=verbatim(example),
            )
        )
    if len(letters) < 2 or names.keys().isdisjoint(letters):
        raise NotationError(
            tr("There is no peg {name}.", name=quoted(text)) + " " + _the_pegs(pegs)
        )
    if len(letters) != discs:
        raise NotationError(_wrong_count(text, len(letters), discs, pegs))
    for index, letter in enumerate(letters):
        if letter not in names:
            fault = tr(
                "Disc {disc} is on {name}, which isn't a peg.",
                disc=discs - index,
                name=quoted(letter),
            )
            raise NotationError(fault + " " + _the_pegs(pegs))
    return Position.from_pegs([names[letter] for letter in letters], pegs)


def _the_pegs(pegs: int) -> str:
    return tr(
        "The pegs are A to {letter}, or 1 to {number}.", letter=PEG_LETTERS[pegs - 1], number=pegs
    )


def _wrong_count(text: str, placed: int, discs: int, pegs: int) -> str:
    blanks = {"text": quoted(text), "discs": discs, "disc": min(placed, discs) + 1}
    if placed < discs:
        fault = trn(
            "{text} places {n} disc and the puzzle has {discs}, so disc {disc} has no peg.",
            "{text} places {n} discs and the puzzle has {discs}, so disc {disc} has no peg.",
            placed,
            **blanks,
        )
    else:
        fault = trn(
            "{text} places {n} disc and the puzzle has {discs}, so disc {disc} doesn't exist.",
            "{text} places {n} discs and the puzzle has {discs}, so disc {disc} doesn't exist.",
            placed,
            **blanks,
        )
    advice = tr(
        "Give one peg (A to {letter}, or 1 to {number}), or one for each disc, largest first.",
        letter=PEG_LETTERS[pegs - 1],
        number=pegs,
    )
    return fault + " " + advice


def discs_in(text: str) -> int | None:
    """How many discs a written position seems to have. A lone peg doesn't say."""
    plain = _normalised(text)
    if STACK_BREAK.search(plain):
        return len(re.findall(r"\b10\b|\d", plain)) or None
    letters = _letters(plain)
    return len(letters) if len(letters) > 1 else None


def _normalised(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(
            trn(
                "A position can be up to {n} character long.",
                "A position can be up to {n} characters long.",
                MAX_LENGTH,
            )
        )
    return unicodedata.normalize("NFKC", text).upper().strip(" \t\n`\"'“”‘’.")


def _letters(plain: str) -> str:
    return re.sub(r"[\s,]", "", _PEG_WORD.sub("", plain))


def describe_stacks(position: Position) -> list[str]:
    """A line for each peg, bottom to top, that reads well aloud: `A: 9 to 3, 1`."""
    return [_describe_stack(position, peg) for peg in range(position.pegs)]


def _describe_stack(position: Position, peg: int) -> str:
    if not (stack := position.stack(peg)):
        return _empty_peg(peg)
    label = f"{PEG_LETTERS[peg]}: "
    if isinstance(position, Stacks):
        return verbatim(label + ", ".join(map(str, stack)))
    words, has_a_range = [], False
    for _, group in groupby(enumerate(stack), key=sum):
        run = [str(disc) for _, disc in group]
        has_a_range |= (is_long := len(run) > 5)
        words += [_range_of_discs(run[0], run[-1])] if is_long else run
    return label + (joined(", ", words) if has_a_range else ", ".join(words))


@cache
def _empty_peg(peg: int) -> str:
    # Translators: a peg with no discs on it. {peg} is its letter.
    return tr("{peg}: empty", peg=PEG_LETTERS[peg])


@cache
def _range_of_discs(largest: str, smallest: str) -> str:
    # Translators: all the discs from one size to another, such as "9 to 3".
    return tr("{largest} to {smallest}", largest=largest, smallest=smallest)
