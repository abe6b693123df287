"""Pegs and positions as text: `B`, `ABB` (largest disc first) or `3 | 2 1 |` (bottom to top)."""

import re
import unicodedata
from itertools import groupby, pairwise

from hanoi.errors import HanoiError, NotationError
from hanoi.position import PEG_LETTERS, Position
from hanoi.puzzle import Puzzle, check_discs
from hanoi.rules import Rules
from hanoi.solvers import check_solvable
from hanoi.wording import counted, quoted

MAX_LENGTH = 400

_PEG_WORD = re.compile(r"^(?:PEG|ROD|POLE|TOWER)\s*")
_STACK_BREAK = re.compile(r"[|/;]")


def peg_range(pegs: int) -> str:
    return f"A to {PEG_LETTERS[pegs - 1]}, or 1 to {pegs}"


def parse_puzzle(discs: int, start: str | None, goal: str | None, rules: Rules) -> Puzzle:
    """The puzzle that the `discs`, `from` and `to` options describe."""
    standard = Puzzle.tower(discs, rules=rules)
    puzzle = Puzzle(
        rules,
        standard.start if start is None else parse_position(start, discs, rules.pegs),
        standard.goal if goal is None else parse_position(goal, discs, rules.pegs),
    )
    if puzzle.start == puzzle.goal:
        if (peg := puzzle.start.tower_peg) is None:
            raise HanoiError("The start and the goal are the same position. Change one of them.")
        raise HanoiError(
            f"“from” and “to” are both peg {PEG_LETTERS[peg]}. "
            f"Choose two different pegs: {peg_range(rules.pegs)}."
        )
    check_solvable(puzzle)
    return puzzle


def parse_position(text: str, discs: int, pegs: int = 3) -> Position:
    """A position in either notation. One peg on its own means the whole tower."""
    check_discs(discs)
    plain = _plain(text)
    if _STACK_BREAK.search(plain):
        return _parse_stacks(_stacks(plain), discs, pegs)
    letters = _letters(plain)
    names = {name: peg for peg in range(pegs) for name in (PEG_LETTERS[peg], str(peg + 1))}
    if letters in names:
        return Position.tower(discs, names[letters], pegs)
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
    plain = _plain(text)
    if _STACK_BREAK.search(plain):
        words = [word for stack in _stacks(plain) for word in stack]
        return sum(1 if word == "10" else len(word) for word in words) or None
    letters = _letters(plain)
    return len(letters) if len(letters) > 1 else None


def _plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A position can be up to {MAX_LENGTH} characters long.")
    return unicodedata.normalize("NFKC", text).upper().strip(" \t\n`\"'“”‘’.")


def _letters(plain: str) -> str:
    return re.sub(r"[\s,]", "", _PEG_WORD.sub("", plain))


def _stacks(plain: str) -> list[list[str]]:
    return [
        [word for word in re.split(r"[\s,\[\]()]+", stack) if word not in ("", "-", "_")]
        for stack in _STACK_BREAK.split(plain)
    ]


def _parse_stacks(stacks: list[list[str]], discs: int, pegs: int) -> Position:
    if len(stacks) != pegs:
        raise NotationError(
            f"That is {len(stacks)} stacks for {pegs} pegs. Put a | between pegs, even empty ones."
        )
    peg_of: dict[int, int] = {}
    for peg, words in enumerate(stacks):
        # With single-digit discs, 321 can only mean 3 2 1.
        stack = [_disc(word, discs) for word in ("".join(words) if discs < 10 else words)]
        for disc in stack:
            if disc in peg_of:
                raise NotationError(f"Disc {disc} appears twice.")
            peg_of[disc] = peg
        for below, above in pairwise(stack):
            if above > below:
                raise NotationError(
                    f"Disc {above} can't be on disc {below}. List each peg from bottom to top."
                )
    for disc in range(1, discs + 1):
        if disc not in peg_of:
            raise NotationError(f"Disc {disc} is missing. The puzzle has discs 1 to {discs}.")
    return Position.from_pegs([peg_of[disc] for disc in range(discs, 0, -1)], pegs)


def _disc(word: str, discs: int) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= discs):
        raise NotationError(f"There is no disc {quoted(word)}. The discs are 1 to {discs}.")
    return int(word)


def describe_stacks(position: Position) -> list[str]:
    """A line for each peg, bottom to top, that reads well aloud: `A: 9 to 3, 1`."""
    lines = []
    for peg in range(position.pegs):
        words = []
        for _, group in groupby(enumerate(position.stack(peg)), key=sum):
            run = [str(disc) for _, disc in group]
            words += [f"{run[0]} to {run[-1]}"] if len(run) > 5 else run
        lines.append(f"{PEG_LETTERS[peg]}: {', '.join(words) or 'empty'}")
    return lines
