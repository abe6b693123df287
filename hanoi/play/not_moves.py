"""Recognises what is often sent in place of moves: a program's source, or only its boards."""

import re

from hanoi.language.text import tr

_SEARCHED = 20_000  # characters
_FEWEST_BOARDS = 3
_FUNCTION = re.compile(  # a definition in Python, Java, C or JavaScript
    r"""(?: \b(?:def|function|void|int|long|static|public|private)\b [\w<>\[\], *]{0,80}
          | \b(?:const|let|var) \s \w{1,60} \s? = \s? )
        \( [^()]{0,300} \) \s{0,20} (?: [:{] | [-=]> | throws )""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""^.*\b(?:discs|disks|moves|steps)\b.*        # a heading or a total
      | \b(?:step|move|peg|rod|tower|pole) \ ?\#?[0-9]+
      | \b\w{1,20} \ ? [:=.] | \bA \ + B \ + C\b""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def sent_instead(text: str, discs: int) -> str | None:
    """What to tell someone whose text is one of these. Source code is looked at, and never run."""
    if _FUNCTION.search(text[:_SEARCHED]):
        return tr(
            "That looks like a program's source code, which I never run. "
            "Run the program yourself, and send only what it prints."
        )
    rows = _LABEL.sub("", text[:_SEARCHED]).splitlines()
    if _lists_boards(rows, discs) or _draws_boards(rows):
        return tr(
            "That holds boards and no moves. Have the program print each move, like “A -> C”."
        )
    return None


def _lists_boards(rows: list[str], discs: int) -> bool:
    """Whether the numbers are all of the discs again and again, with no sentence for each time."""
    numbers = re.findall("[1-9]" if discs < 10 else "[1-9][0-9]?", " ".join(rows))
    boards = [set(numbers[end - discs : end]) for end in range(discs, len(numbers), discs)]
    every_disc = {str(disc) for disc in range(1, discs + 1)}
    sentences = sum(bool(re.search(r"[^\W\d_]|[>→]", row)) for row in rows)
    are_enough = discs > 1 and len(boards) >= max(_FEWEST_BOARDS, sentences + 2)
    return are_enough and all(board == every_disc for board in boards)


def _draws_boards(rows: list[str]) -> bool:
    written = sum(any(map(str.isalnum, row)) for row in rows)
    return sum("|" in row for row in rows) > 2 * _FEWEST_BOARDS and written < _FEWEST_BOARDS
