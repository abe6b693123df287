"""Finds the lines of moves in a text, among its headings, comments and fences."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from hanoi.errors import NotationError, OverLimit
from hanoi.notation.grammar import Phrase, parse_line
from hanoi.notation.tables import Table
from hanoi.notation.tokens import tokenize
from hanoi.wording import file_size, quoted

MAX_BYTES = 2 * 1024 * 1024
_MAX_PROSE_LINES = 5
_MAX_PROSE_LENGTH = 300

_INVISIBLE = re.compile(r"[\u200b-\u200f\u2060\ufeff]|\x1b\[[0-9;]{0,30}m")  # and terminal colours
_BLOCK_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
# Not a step's number (#3), nor a spreadsheet's error (#REF!), which would hide a move.
_LINE_COMMENT = re.compile(
    r"(?:^|(?<=[\s\],]))#(?![0-9#]|[ ][0-9]++[:.)]|n/a\b|(?:ref|value|name|num|null|div/0)[!?])"
    r"|//|^[%;]|^--[ ]"
)
_FENCE = re.compile(r"^(?:```|~~~)[a-z+]*+$|```(?:text|txt|python|json|csv)\b")
# One value to a line, as JSON printers lay out a single move.
_SPREAD_MOVE = re.compile(
    r"""(?<=[\[({])[ ]*+\n (?:[ \t]*+ (?:"\w++":[ ]?)? (?:"[\w ]++"|\w++) ,?[ ]*+\n){2,4}+
        [ \t]*+[\])}]""",
    re.VERBOSE,
)
_ABOUT_MOVES = re.compile(r"\b(?:dis[ck]s|moves|steps|solution|hanoi)\b|[:?]$")
_SUMMARY = re.compile(r"\b(?:total|moves|steps|solved|done|finished|completed?|exported)\b")


@dataclass
class Document:
    phrases: list[Phrase] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # the line number of each phrase
    prose_lines: list[int] = field(default_factory=list)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(f"That is {file_size(size)} of moves, and the limit is 2 MB.")


def decode(data: bytes) -> str:
    """The text of a file, in whichever common encoding it was saved."""
    check_size(len(data))
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[:200].count(0) > len(data[:200]) // 4:
        encodings = ["utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search("[\0-\x08]", text):
            return text
    raise NotationError("That file isn't plain text. Save the moves as a .txt or .csv file.")


def read_document(text: str) -> Document:
    """Every move in a text. Only comments, and a few lines above and below the moves, are not."""
    check_size(len(text))
    lines = list(_lines(text))
    document = Document()
    parse = lru_cache(maxsize=1024)(parse_line)
    summary: tuple[int, str] | None = None
    has_header = False
    for index, (number, line) in enumerate(lines):
        if not document.phrases:
            if table := Table.from_header(line):
                parse, has_header = lru_cache(maxsize=1024)(table.parse_row), True
                continue
            line = _without_prompt(line)
        is_count = line.isdecimal() and _is_count(index, lines)
        phrases = None if is_count else parse(line)
        if phrases is None and line.startswith("##"):
            continue  # a Markdown heading
        if phrases is None:
            is_prose = _is_prose(line, document)
            if has_header and not (document.phrases and is_prose):
                raise _bad_row(number, line)
            if not is_prose or len(document.prose_lines) == _MAX_PROSE_LINES:
                raise _unreadable(number, line)
            document.prose_lines.append(number)
            summary = summary or ((number, line) if document.phrases else None)
        elif phrases:
            if summary:
                raise _unreadable(*summary)
            if len(lines) > 1 and re.fullmatch(r"(?:[0-9]++[ ,;\t]++){3}[0-9]++", line):
                _refuse_four_columns(number, line, phrases)
            document.phrases += phrases
            document.lines += [number] * len(phrases)
    if not document.phrases:
        if lines and not has_header:
            raise _unreadable(*lines[0])
        raise NotationError("There are no moves in that.")
    return document


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that have anything on them but comments and fences."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower()
    text = re.sub("\r\n?|[\u2028\x85]", "\n", text).rstrip("\x1a")
    # Both substitutions keep the line breaks, so that errors name the right line.
    text = _BLOCK_COMMENT.sub(_blank_comment, text)
    text = _SPREAD_MOVE.sub(lambda m: m[0].replace("\n", " ") + "\n" * m[0].count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        line = _FENCE.sub("", line.strip(" ").lstrip("> "))
        if comment := _LINE_COMMENT.search(line):
            line = line if Table.from_header(line) else line[: comment.start()]
        if line.strip():
            yield number, line.rstrip()


def _blank_comment(comment: re.Match[str]) -> str:
    if not comment[0].endswith(("*/", "-->")):
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise NotationError(f"Line {line}: a comment opens there and is never closed.")
    return " " + "\n" * comment[0].count("\n")


def _without_prompt(line: str) -> str:
    """A program fed from a pipe prints its first move on the same line as its prompt."""
    prompt = re.match(r"[^:?]{0,80}\b(?:enter|how many|number of)\b[^:?]{0,80}[:?]", f" {line}")
    rest = line[prompt.end() - 1 :] if prompt else ""
    return rest if parse_line(rest) else line


def _is_count(index: int, lines: list[tuple[int, str]]) -> bool:
    """A lone number is a count, unless moves are being written like `13`."""
    return any(not line.isdecimal() for _, line in lines[max(0, index - 1) : index + 2])


def _is_prose(line: str, document: Document) -> bool:
    """Whether a line that isn't moves is a heading or a summary, and so not a mistyped move."""
    if len(line) > _MAX_PROSE_LENGTH:
        return False
    kinds = "".join(kind for kind, _ in tokenize(line))
    looks_like_move = re.search("[PN]G?[TB]|[TB]G?[PN]|DN|PP", kinds)
    if document.phrases:
        return bool(_SUMMARY.search(line)) and not re.search("[PN]G?TG?[PN]|DN", kinds)
    if line.isdecimal() or (_ABOUT_MOVES.search(line) and "[" not in line and "DN" not in kinds):
        return True
    return bool(re.search("[a-z]{3}", line)) and "[" not in line and not looks_like_move


def _refuse_four_columns(number: int, line: str, phrases: list[Phrase]) -> None:
    if len(phrases) == 2 and not re.search("[0-9] [0-9]+[,;]", line):
        raise NotationError(
            f"Line {number}: {quoted(line)} could be two moves, or a step, a disc and one move. "
            "Put a comma between moves, or add a header such as “step disc from to”."
        )


def _bad_row(number: int, line: str) -> NotationError:
    return NotationError(
        f"Line {number}: I can't read {quoted(line)} as a row of the table. "
        "It needs a peg under “from” and under “to”, and a number under any “disc”."
    )


def _unreadable(number: int, line: str) -> NotationError:
    unknown = next((text for kind, text in tokenize(line) if kind == "?"), None)
    detail = f" I don't know {quoted(unknown)}." if unknown and unknown != line else ""
    return NotationError(
        f"Line {number}: I can't read {quoted(line)} as moves.{detail} "
        "Write a move like “A C” or “A to C”, and start a comment with #."
    )
