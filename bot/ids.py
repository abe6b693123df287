"""Values that travel in a component's id, so that no button needs anything kept in memory.

An id is a name and then the fields of a dataclass, joined by colons. A field that can't travel
fails when its class is defined, and an id that is too long when it is made.
"""

import string
from dataclasses import Field
from enum import Enum
from functools import lru_cache
from typing import Any, ClassVar, get_origin, get_type_hints
from urllib.parse import unquote

from hanoi import HanoiError, Position, Puzzle, Rules
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS
from hanoi.rules import VARIANTS
from hanoi.stacks import Stacks

# Base 36, because an id holds 100 characters and two positions of 64 discs must fit.
_DIGITS = string.digits + string.ascii_lowercase

_MAX_LENGTH = 100


class UnknownButton(HanoiError):
    """An id that can't be decoded, as from another version of the bot."""

    def __init__(self) -> None:
        super().__init__(tr("This version of the bot doesn't know that button."))


class Identified:
    """A dataclass of ints, bools, strings, enums, puzzles and, last, another of these."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _by_name: ClassVar[dict[str, type["Identified"]]] = {}
    _name: ClassVar[str]
    _types: ClassVar[dict[str, type]]  # of its fields, in order
    _defaults: ClassVar[list[tuple[str, object]]]  # which are left off the end of an id

    def __init_subclass__(cls, *, name: str | None = None) -> None:
        super().__init_subclass__()
        if not name:
            return
        taken = Identified._by_name.get(name, cls)
        if (taken.__module__, taken.__qualname__) != (cls.__module__, cls.__qualname__):
            raise TypeError(f"{taken.__module__}.{taken.__qualname__} already has the name {name}")
        hints = get_type_hints(cls).items()
        cls._types = {field: hint for field, hint in hints if get_origin(hint) is not ClassVar}
        for number, (field, hint) in enumerate(cls._types.items(), 1):
            allowed = (int, str, Enum, Puzzle, *([Identified] if number == len(cls._types) else []))
            if not (isinstance(hint, type) and issubclass(hint, allowed)):
                raise TypeError(f"{cls.__qualname__}.{field} can't go in an id there: it is {hint}")
        cls._defaults = [
            (field, getattr(cls, field)) for field in cls._types if hasattr(cls, field)
        ]
        cls._name = name
        Identified._by_name[name] = cls

    @property
    def custom_id(self) -> str:
        fields = [(field, getattr(self, field)) for field in self._types]
        while fields and fields[-1] in self._defaults:
            fields.pop()
        text = ":".join([self._name, *[_encode(value) for _, value in fields]])
        if len(text) > _MAX_LENGTH:
            raise ValueError(f"An id holds {_MAX_LENGTH} characters, not {len(text)}: {text}")
        return text

    @staticmethod
    def from_custom_id(custom_id: str) -> "Identified":
        try:
            cls = Identified._by_name[custom_id.partition(":")[0]]
            _, *texts = custom_id.split(":", len(cls._types))
            return cls(*map(_decode, cls._types.values(), texts))
        except (LookupError, TypeError, ValueError, HanoiError) as error:
            raise UnknownButton from error


def _encode(value: object) -> str:
    match value:
        case Enum():
            return _encode(value.value)
        case str():
            return value.replace("%", "%25").replace(":", "%3A")
        case int():
            return _base36(value) if value >= 0 else "-" + _base36(-value)
        case Puzzle():
            ends = (_encode_position(end) for end in (value.start, value.goal))
            return ".".join([value.rules.key, _base36(value.discs), *ends])
        case Identified():
            return value.custom_id
    raise TypeError(f"{value!r} can't go in an id")


def _decode(hint: type, text: str) -> object:
    if issubclass(hint, Enum):
        return {_encode(member): member for member in hint}[text]
    if issubclass(hint, str):
        return unquote(text)
    if issubclass(hint, int):
        return hint(int(text, 36))
    if hint is Puzzle:
        key, discs, *ends = text.split(".")
        rules = VARIANTS[key]
        return Puzzle(rules, *(_decode_position(end, int(discs, 36), rules) for end in ends))
    return Identified.from_custom_id(text)


@lru_cache(maxsize=256)  # every button on a card repeats the same few numbers
def _base36(number: int) -> str:
    higher, digit = divmod(number, 36)
    return (_base36(higher) if higher else "") + _DIGITS[digit]


def _encode_position(position: Position) -> str:
    if isinstance(position, Stacks):
        return str(position).replace(" ", "")
    if position.tower_peg is not None:
        return PEG_LETTERS[position.tower_peg]
    return _base36(int("".join(map(str, position.largest_first())), position.pegs))


def _decode_position(text: str, discs: int, rules: Rules) -> Position:
    pegs = rules.pegs
    if "|" in text:
        return rules.stacking.read(text, pegs)
    if text.isupper():
        return Position.tower(discs, PEG_LETTERS.index(text), pegs)
    number = int(text, 36)
    return Position.from_pegs([number // pegs**k % pegs for k in reversed(range(discs))], pegs)
