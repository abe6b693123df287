"""Recognises what is often sent in place of moves: a program's source, its crash, its boards."""

import re
from collections.abc import Iterable

from hanoi.errors import NotationError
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
_CODE = re.compile(
    r"""(?: \#include | (?:import|using|package|class|public|private|static|return)\b
          | (?:if|else|for|while|int|let|const|var)\b .* [:;{] $ | from\ \w+\ import
          | [{}] [\s;)}]* $ | [\w.]+ \( .* \); $ | (?:print|main) \( | \w+ \ ? = [^\[>]* $ )""",
    re.VERBOSE,
)
_OVERFLOW = re.compile(
    "RecursionError|maximum recursion depth|StackOverflow(?:Error|Exception)|[Ss]tack[ -]overflow"
    "|Maximum call stack|too much recursion|stack level too deep|[Cc]00000[Ff][Dd]|-1073741571"
    "|3221225725"  # the last three are Windows' exit code for it
)
_SEGFAULT = re.compile("[Ss]egmentation fault|SIGSEGV")
_NOTHING = ("undefined", "none", "null", "nil")
_NO_PEG = rf"(?<![\[,] )(?<!\[)\b(?:{'|'.join(_NOTHING)})\b"  # but not in a list, which is a board
_MISSING_PEG = re.compile(
    rf"(?i)(?:\bfrom|\bto|[>→]) *{_NO_PEG}|\w +{_NO_PEG}(?s:.{{1,400}}?)\w +{_NO_PEG}"
    "|required positional argument"
)


class EndlessRecursion(NotationError):
    """The text is a program's crash, from calls that never end."""


class MissingArgument(NotationError):
    """The text has a peg such as `undefined`, or the error that Python gives in its place."""


def output_in(text: str) -> str:
    """The text with any source code blanked out, which is looked at and never run."""
    if _FUNCTION.search(text, endpos=_SEARCHED):
        opening = text[:_SEARCHED]
        names = re.findall(r"(\w+)[ =]*\(", " ".join(_FUNCTION.findall(opening))) or ["hanoi"]
        call, lines, is_code = re.compile(rf"\b(?:{'|'.join(names[:20])}) ?\("), [], False
        for line in opening.splitlines(keepends=True):
            if words := line.strip():
                is_inside = is_code and line[0].isspace()
                is_code = bool(is_inside or _CODE.match(words) or call.search(words))
            lines.append("\n" if is_code else line)
        text = "".join(lines) + text[_SEARCHED:]
    return text


def refuse_a_crash(text: str) -> None:
    ends = text[:_SEARCHED] + "\n" + text[-_SEARCHED * 10 :]  # a trace can be 1,000 lines long
    # Translators: the "base case" is the part of a recursive function that makes no calls.
    advice = tr(
        "Check that it has one, that it comes before the calls and returns, and that both calls "
        "pass n − 1."
    )
    if _OVERFLOW.search(ends):
        cause = tr("Your program ran out of stack: its recursion never reaches a base case.")
        raise EndlessRecursion(cause + " " + advice)
    if _SEGFAULT.search(ends):
        cause = tr("Your program crashed, probably as its recursion never reaches a base case.")
        raise EndlessRecursion(cause + " " + advice)


def refuse_a_missing_peg(names: Iterable[str]) -> None:
    if set(names) & set(_NOTHING):
        raise _missing_argument()


def explained(refusal: NotationError, text: str, discs: int) -> NotationError:
    """A better refusal of a text that couldn't be read, if it is one of these."""
    if _MISSING_PEG.search(output := output_in(text), endpos=_SEARCHED):
        return _missing_argument()
    if output != text:
        return NotationError(
            tr(
                "That looks like a program's source code, which I never run. "
                "Run the program yourself, and send only what it prints."
            )
        )
    return only_boards(text, discs) or refusal


def _missing_argument() -> MissingArgument:
    return MissingArgument(
        tr(
            "One of your program's pegs has no value, so a call is probably missing an argument. "
            "Every call needs the number of discs and all three pegs, the outermost call too."
        )
    )


def only_boards(text: str, discs: int) -> NotationError | None:
    rows = _LABEL.sub("", text[:_SEARCHED]).splitlines()
    if _lists_boards(rows, discs) or _draws_boards(rows):
        return NotationError(
            tr("That holds boards and no moves. Have the program print each move, like “A -> C”.")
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
