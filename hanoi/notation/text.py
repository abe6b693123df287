"""A text of moves as numbered lines of words, without its comments and colours."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import islice
from sys import intern
from typing import NamedTuple

from hanoi.errors import NotationError, OverLimit
from hanoi.notation import messages
from hanoi.notation.words import EMOJI

MAX_MEGABYTES = 5  # 80 bytes for each move of 16 discs, which is a sentence even in UTF-16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MOVES = 530_000  # a tower of 19 discs, with room to spare
MAX_SIGNS = 20_000  # different characters
MAX_KINDS = 2000  # different lines, step numbers and comments aside
# A long text's repeated lines are read once, so they don't count towards these four.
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
    r"(?:^|(?<=[\s\],]))#(?![0-9#,;\t]| [0-9]+[:.)]| +\||N/A|[A-Z/0]+[!?])|^%|^-- "
    r"|(?<![0-9])//|//(?![0-9]*$)"  # nor a board, such as 32//1
)
_FENCE = re.compile(r"(?:```|~~~)(?:(?:text|txt|python|json|csv)\b|[a-z+]*$)")
_PROMPT = re.compile(r"(?i)^[\w ]{0,40}\b(?:enter|how many)\b[^:?]{0,80}[:?](?! *[0-9]+(?: |$))")
_SPREAD_MOVE = re.compile(r"[\[{(] *\n[^\[\]{}()]{1,160}[\]})]")  # as JSON printers lay one out
_LIST_IN_PROSE = re.compile(r"([^\[]{0,2000})(\[ ?[\[({].*[\])}],? ?\])(.*)")
_JOINTS = re.compile(  # towerA, AtoC and AC
    r"(?<=[a-z])(?=[A-Z])|(?<=\b[A-Ha-h])(?=to[A-Ha-h]\b)|(?<=\b[a-h]to)(?=[a-h]\b)"
    r"|(?<=(?<![^\W\d])[A-H])(?=[A-H]\b)|_"
)
_PEG_VARIABLE = re.compile(r"(?i)\b(from|to|with)_?(peg|rod|tower|pole)\b(?![\"']? *[=:](?!>))")
# Each language's word in the bot's own "disc 3: A → C". `cleaned` turns ディスク into ティスク.
_TRANSLATED_DISC = re.compile(
    r"(?i)(?:disco|disque|scheibe|диск|円盤|ティスク|원반|원판) ?(?=[0-9]{1,2}[abns]? ?[:→])"
)
_LOOK_ALIKES = dict(zip("АВСавс", "ABCabc", strict=True))  # Cyrillic, then Latin
# An emoji is read as a rare Chinese sign, so that it can be a name like any other word.
_UNSPACED = f"\u0e00-\u0eff\u3041-\u309f\u3400-\u9fff{EMOJI[0]}-{EMOJI[1]}"  # each sign is a word
_RUNS = ("\u30a1-\u30fa\u30fc", "\uac00-\ud7af")  # katakana and Hangul, which touch other words
_PARTICLE = re.compile(r"(?<=[\uac00-\ud7af])(?:에서|으로|로)\b")  # it would make two names of one
_WORD = re.compile(  # a few signs that stand apart from any sentence are one word, too
    rf"(?:(?<=[,\[(])|(?<=,\ ))-[0-9]+ | [0-9]{{1,20}} | [{_RUNS[0]}]+ | [{_RUNS[1]}]+"
    rf"| (?<![^\s>→:]) (?:(?![到至]|から)[\u3041-\u309f\u3400-\u9fff]){{2,4}} (?![^\s=→-])"
    rf"| [^\W\d{_UNSPACED}{''.join(_RUNS)}]+ | \w"
    r"| [^\w\s] (?:\s{0,3} (?!-[0-9]) [^\w\s])*+ | (?<=\w)\t(?=\w)",
    re.VERBOSE,
)
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_LONGEST_QUOTED, _LONGEST_SEARCHED = 200, 6000


class Line(NamedTuple):
    number: int
    place: int  # tells apart the pieces of a line that was cut up
    text: str
    words: tuple[str, ...]  # in lower case. A run of symbols is one word
    source: str  # the whole text, as it was sent
    aside: tuple[str, ...] = ()  # words at its end that were set apart from `words`


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(messages.too_large(size, MAX_MEGABYTES))


def check_count(count: int, most: int, message: Callable[[int], str]) -> None:
    if count > most:
        raise OverLimit(message(most))


check_moves_read = partial(
    check_count, most=MAX_MOVES_READ, message=messages.too_many_irregular_moves
)


def decode(data: bytes) -> str:
    import chardet  # here, as only the workers that read files need it

    check_size(len(data))
    encoding = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    if not encoding or re.search("[\0-\x08]", text := data.decode(encoding, errors="replace")):
        raise NotationError(messages.NOT_PLAIN_TEXT)
    return text


def cleaned(text: str) -> str:
    check_size(len(text))
    text = _COLOUR.sub("", text).replace("\r\n", "\n")
    signs: set[str] = set()
    for start in range(0, len(text), MAX_SIGNS):
        signs.update(text[start : start + MAX_SIGNS])
        check_count(len(signs), MAX_SIGNS, messages.too_many_signs)
    plain = {each: _plain(each) for each in signs}
    if all(each in _LOOK_ALIKES or "CYRILLIC" not in unicodedata.name(each, "") for each in plain):
        plain |= _LOOK_ALIKES
    text = text.translate(str.maketrans(plain))
    check_count(text.count("\n"), 2 * MAX_MOVES, messages.too_many_lines)
    # Both substitutions keep the line breaks, so that errors name the right line.
    text = _BLOCK_COMMENT.sub(_blank_comment, text)
    return _SPREAD_MOVE.sub(lambda m: " ".join(m[0].split()) + "\n" * m[0].count("\n"), text)


def lines_of(source: str, pieces: Iterable[tuple[int, int, str]]) -> list[Line]:
    """Splits lines, given as (number, place, text), into words. Empty ones are left out."""
    lines, words, size = [], 0, 0
    for count, (number, place, piece) in enumerate(pieces, 1):
        check_count(size := size + len(piece), MAX_CHARACTERS, messages.too_many_characters)
        whole = _PROMPT.sub("\\g<0>\n", uncommented(piece))  # piped input leaves a move on its line
        whole = _FENCE.sub(f"\n{FENCE}\n", whole[:20]) + whole[20:] if FENCE in whole[:3] else whole
        in_prose = _LIST_IN_PROSE.fullmatch(whole) if "[" in whole[:2000] else None
        for part in filter(str.strip, in_prose.groups() if in_prose else whole.split("\n")):
            lines.append(Line(number, place, part.rstrip(), words_of(part), source))
            words += len(lines[-1].words)
        check_count(count, MAX_LINES, messages.too_many_irregular_lines)
        check_count(words, MAX_WORDS, messages.too_many_words)
    return lines


def uncommented(line: str) -> str:
    return _COMMENT.split(line.strip(" \n").lstrip("> "), maxsplit=1)[0]


@lru_cache(maxsize=512)
def words_of(text: str) -> tuple[str, ...]:
    text = _PEG_VARIABLE.sub(lambda name: (name[1] + name[2]).lower(), text)  # fromPole is one name
    text = _PARTICLE.sub(" ", _TRANSLATED_DISC.sub(" disc ", text))
    found = islice(_WORD.finditer(_JOINTS.sub(" ", text).lower()), MAX_WORDS + 1)
    return tuple([intern(word[0].replace(" ", "")) for word in found]) or ("_",)


def _plain(character: str) -> str:
    """A character without its accent or width. Normalising a whole text can take quadratic time."""
    parts = unicodedata.normalize("NFKD", character.strip("\x1a"))
    plain = "".join(each for each in parts if unicodedata.category(each) not in _UNSEEN)
    if character.splitlines() == [""]:
        return "\n"
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "So" and unicodedata.east_asian_width(character) == "W":
        return chr(ord(EMOJI[0]) + ord(character) % (ord(EMOJI[1]) - ord(EMOJI[0])))
    return plain if len(plain) <= 1 else character


def _blank_comment(comment: re.Match[str]) -> str:
    if not comment[0].endswith(("*/", "-->")):
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise NotationError(messages.unclosed_comment(line))
    return " " + "\n" * comment[0].count("\n")


def as_written(source: str, number: int, piece: str) -> str:
    """A piece of a cleaned line, with the capitals, accents and signs that it had in the source."""
    start = 0
    for found in islice(_LINE_BREAK.finditer(source), number - 1):
        start = found.end()
    line = _LINE_BREAK.split(_COLOUR.sub("", source[start : start + _LONGEST_SEARCHED]), 1)[0]
    alike, piece = str.maketrans(_LOOK_ALIKES), piece[:_LONGEST_QUOTED]
    plain = list(map(_plain, line))
    places = [*(at for at, each in enumerate(plain) if each), len(line)]
    signs = r"\s*".join(map(re.escape, piece.translate(alike).split()))
    for pattern in (rf"(?<![^\W\d_]){signs}(?![^\W\d_])", signs):  # a whole word, if it is one
        if match := re.search(pattern, "".join(plain).translate(alike), re.IGNORECASE):
            return line[places[match.start()] : places[match.end()]][: 2 * _LONGEST_QUOTED]
    return piece


def unreadable(line: Line) -> NotationError:
    quote = as_written(line.source, line.number, line.text)
    return NotationError(messages.unreadable(line.number, quote))
