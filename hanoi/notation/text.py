"""A text of moves as numbered lines of words, without its comments and colours."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from sys import intern
from typing import NamedTuple

from charset_normalizer import from_bytes

from hanoi.errors import NotationError, OverLimit
from hanoi.wording import file_size, quoted

MAX_MEGABYTES = 5  # 80 bytes for each move of 16 discs, which is a sentence even in UTF-16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MOVES = 530_000  # a tower of 19 discs, with room to spare
MAX_KINDS = 2000  # of line
# These four count only what has to be read, which the repeated lines of a long text don't.
MAX_MOVES_READ = 35_000
MAX_LINES = 50_000
MAX_WORDS = 350_000
MAX_CHARACTERS = 2_100_000
FENCE = "```"

_UNSEEN = ("Mn", "Mc", "Me", "Cf")  # accents, and characters that take no room
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_BLOCK_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
# Not a step's number (#3), a column's name, or a spreadsheet's error (#REF!), which hides a move.
_COMMENT = re.compile(
    r"(?:^|(?<=[\s\],]))#(?![0-9#,;\t]| [0-9]+[:.)]| +\||N/A|[A-Z/0]+[!?])|//|^%|^-- "
)
_FENCE = re.compile(r"(?:```|~~~)(?:(?:text|txt|python|json|csv)\b|[a-z+]*$)")
_SPREAD_MOVE = re.compile(r"[\[{(] *\n[^\[\]{}()]{1,160}[\]})]")  # as JSON printers lay one out
_LIST_IN_PROSE = re.compile(r"([^\[]{0,2000})(\[ ?[\[({].*[\])}],? ?\])(.*)")
_JOINTS = re.compile(  # towerA, AtoC and AC
    r"(?<=[a-z])(?=[A-Z])|(?<=\b[A-Ha-h])(?=to[A-Ha-h]\b)|(?<=\b[a-h]to)(?=[a-h]\b)"
    r"|(?<=\b[A-H])(?=[A-H]\b)|_"
)
_UNSPACED = "\u0e00-\u0eff\u3041-\u9fff\uac00-\ud7af"  # scripts in which each sign is a word
_WORD = re.compile(
    rf"(?:(?<=[,\[(])|(?<=,\ ))-[0-9]+ | [0-9]{{1,20}} | [^\W\d{_UNSPACED}]+ | \w"
    r"| [^\w\s] (?:\s{0,3} (?!-[0-9]) [^\w\s])*+ | (?<=\w)\t(?=\w)",
    re.VERBOSE,
)


class Line(NamedTuple):
    number: int
    place: int  # tells apart the pieces of a line that was cut up
    text: str
    words: tuple[str, ...]  # in lower case. A run of symbols is one word


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(f"That is {file_size(size)} of moves, and the limit is {MAX_MEGABYTES} MB.")


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise OverLimit(f"That is over {most:,} {things}, which is the most that I read.")


def check_moves_read(count: int) -> None:
    check_count(count, MAX_MOVES_READ, "irregularly written moves")


def decode(data: bytes) -> str:
    check_size(len(data))
    text = from_bytes(data).best()
    if text is None or re.search("[\0-\x08]", str(text)):
        raise NotationError("That file isn't plain text. Save the moves as a .txt or .csv file.")
    return str(text)


def cleaned(text: str) -> str:
    check_size(len(text))
    text = _COLOUR.sub("", text).replace("\r\n", "\n")
    text = text.translate({ord(each): _plain(each) for each in set(text)})
    check_count(text.count("\n"), 2 * MAX_MOVES, "lines")
    # Both substitutions keep the line breaks, so that errors name the right line.
    text = _BLOCK_COMMENT.sub(_blank_comment, text)
    return _SPREAD_MOVE.sub(lambda m: " ".join(m[0].split()) + "\n" * m[0].count("\n"), text)


def lines_of(pieces: Iterable[tuple[int, int, str]]) -> list[Line]:
    """From a cleaned text's lines, each with its number and its place."""
    lines, words, size = [], 0, 0
    for count, (number, place, piece) in enumerate(pieces, 1):
        check_count(size := size + len(piece), MAX_CHARACTERS, "characters of irregular text")
        whole = uncommented(piece)
        whole = _FENCE.sub(f"\n{FENCE}\n", whole[:20]) + whole[20:] if FENCE in whole[:3] else whole
        in_prose = _LIST_IN_PROSE.fullmatch(whole) if "[" in whole[:2000] else None
        for part in filter(str.strip, in_prose.groups() if in_prose else whole.split("\n")):
            lines.append(Line(number, place, part.rstrip(), words_of(part)))
            words += len(lines[-1].words)
        check_count(count, MAX_LINES, "irregular lines")
        check_count(words, MAX_WORDS, "words and signs")
    return lines


def uncommented(line: str) -> str:
    return _COMMENT.split(line.strip(" ").lstrip("> "), maxsplit=1)[0]


@lru_cache(maxsize=512)
def words_of(text: str) -> tuple[str, ...]:
    found = islice(_WORD.finditer(_JOINTS.sub(" ", text).lower()), MAX_WORDS + 1)
    return tuple([intern(word[0].replace(" ", "")) for word in found]) or ("_",)


def _plain(character: str) -> str:
    """One character at a time, because normalising a whole text can take quadratic time."""
    parts = unicodedata.normalize("NFKD", character.strip("\x1a"))
    plain = "".join(each for each in parts if unicodedata.category(each) not in _UNSEEN)
    if character.splitlines() == [""]:
        return "\n"
    if character.isdecimal():
        return str(int(character))
    return plain if len(plain) <= 1 else character


def _blank_comment(comment: re.Match[str]) -> str:
    if not comment[0].endswith(("*/", "-->")):
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise NotationError(f"Line {line}: a comment opens there and is never closed.")
    return " " + "\n" * comment[0].count("\n")


def unreadable(line: Line) -> NotationError:
    return NotationError(
        f"Line {line.number}: I can't read {quoted(line.text[:200])} as moves. "
        "Write a move like “A C” or “A to C”, or like those around it, and start a comment with #."
    )
