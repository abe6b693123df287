"""Pegs and positions as text: `B`, `ABB` (largest disc first) or `3 | 2 1 |` (bottom to top)."""

import re
import unicodedata
from itertools import groupby

from hanoi.errors import HanoiError, NotationError
from hanoi.notation.stacks import STACK_BREAK, parse_stacks
from hanoi.position import PEG_LETTERS, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, Rules
from hanoi.solvers import check_solvable
from hanoi.stacks import Stacks
from hanoi.wording import counted, quoted

MAX_LENGTH = 400

_PEG_WORD = re.compile(r"^(?:PEG|ROD|POLE|TOWER)\s*")


def peg_range(pegs: int) -> str:
    return f"A to {PEG_LETTERS[pegs - 1]}, or 1 to {pegs}"


def parse_puzzle(discs: int, start: str | None, goal: str | None, rules: Rules) -> Puzzle:
    """The puzzle that the `discs`, `from` and `to` options describe."""
    first = parse_position("A" if start is None else start, discs, rules)
    last = PEG_LETTERS[rules.pegs - 1] if goal is None else goal
    puzzle = Puzzle(rules, first, parse_position(last, discs, rules, is_goal=True))
    if puzzle.start == puzzle.goal:
        if (peg := puzzle.start.tower_peg) is None:
            raise HanoiError("The start and the goal are the same position. Change one of them.")
        raise HanoiError(
            f"“from” and “to” are both peg {PEG_LETTERS[peg]}. "
            f"Choose two different pegs: {peg_range(rules.pegs)}."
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
            f"A {rules.title} position is each peg's discs from bottom to top, such as {example}"
        )
    if len(letters) < 2 or names.keys().isdisjoint(letters):
        raise NotationError(f"There is no peg {quoted(text)}. The pegs are {peg_range(pegs)}.")
    if len(letters) != discs:
        fault = f"disc {min(len(letters), discs) + 1} " + (
            "has no peg" if len(letters) < discs else "doesn't exist"
        )
        raise NotationError(
            f"{quoted(text)} places {counted(len(letters), 'disc')} and the puzzle has {discs}, "
            f"so {fault}. Give one peg ({peg_range(pegs)}), or one for each disc, largest first."
        )
    for index, letter in enumerate(letters):
        if letter not in names:
            raise NotationError(
                f"Disc {discs - index} is on {quoted(letter)}, which isn't a peg. "
                f"The pegs are {peg_range(pegs)}."
            )
    return Position.from_pegs([names[letter] for letter in letters], pegs)


def discs_in(text: str) -> int | None:
    """How many discs a written position seems to have. A lone peg doesn't say."""
    plain = _normalised(text)
    if STACK_BREAK.search(plain):
        return len(re.findall(r"\b10\b|\d", plain)) or None
    letters = _letters(plain)
    return len(letters) if len(letters) > 1 else None


def _normalised(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A position can be up to {MAX_LENGTH} characters long.")
    return unicodedata.normalize("NFKC", text).upper().strip(" \t\n`\"'“”‘’.")


def _letters(plain: str) -> str:
    return re.sub(r"[\s,]", "", _PEG_WORD.sub("", plain))


def describe_stacks(position: Position) -> list[str]:
    """A line for each peg, bottom to top, that reads well aloud: `A: 9 to 3, 1`."""
    lines = []
    for peg in range(position.pegs):
        words = []
        for _, group in groupby(enumerate(position.stack(peg)), key=sum):
            run = [str(disc) for _, disc in group]
            is_long = len(run) > 5 and not isinstance(position, Stacks)
            words += [f"{run[0]} to {run[-1]}"] if is_long else run
        lines.append(f"{PEG_LETTERS[peg]}: {', '.join(words) or 'empty'}")
    return lines
