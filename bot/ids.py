"""Values that travel in a component's id, so that no button needs anything kept in memory.

An id is a name and then the fields of a dataclass, joined by colons. Ids stay on old messages for
good: never change a name or reorder fields, and give any new field a default.
"""

import string
from collections.abc import Callable
from dataclasses import Field, fields
from functools import cache, lru_cache
from typing import Any, ClassVar

from hanoi import HanoiError, Position, Puzzle, Rules
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS
from hanoi.rules import VARIANTS
from hanoi.stacks import Stacks

# Base 36, because an id holds 100 characters and two positions of 64 discs must fit.
_DIGITS = string.digits + string.ascii_lowercase


class UnknownButton(HanoiError):
    """A button, or a verb on one, that only another version of the bot makes."""

    def __init__(self) -> None:
        super().__init__(tr("This version of the bot doesn't know that button."))


class Identified:
    """A dataclass of ints, bools, strings without colons, puzzles and, last, another of these."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _by_name: ClassVar[dict[str, type["Identified"]]] = {}
    _name: ClassVar[str]

    def __init_subclass__(cls, *, name: str | None = None) -> None:
        if not name:
            return
        taken = Identified._by_name.get(name, cls)
        # The same class comes again whenever its extension is loaded again.
        if (taken.__module__, taken.__qualname__) != (cls.__module__, cls.__qualname__):
            raise TypeError(f"{taken.__module__}.{taken.__qualname__} already has the name {name}")
        cls._name = name
        Identified._by_name[name] = cls

    @property
    def custom_id(self) -> str:
        values = [_encode(getattr(self, field.name)) for field in _fields(type(self))]
        return ":".join([self._name, *values])

    @staticmethod
    def from_custom_id(custom_id: str) -> "Identified":
        name, _, rest = custom_id.partition(":")
        if not (cls := Identified._by_name.get(name)):
            raise UnknownButton
        texts = rest.split(":", len(_fields(cls)) - 1) if rest else []
        return cls(*map(_decode, _fields(cls), texts))


_fields: Callable[..., tuple[Field[Any], ...]] = cache(fields)


def _encode(value: object) -> str:
    match value:
        case str():
            return value
        case int():
            return _base36(value)
        case Puzzle():
            ends = (_encode_position(end) for end in (value.start, value.goal))
            return ".".join([value.rules.key, _base36(value.discs), *ends])
        case Identified():
            return value.custom_id
    raise TypeError(f"{value!r} can't go in an id")


def _decode(field: Field[Any], text: str) -> object:
    if field.type is str:
        return text
    if field.type is int:
        return int(text, 36)
    if field.type is bool:
        return text != "0"
    if field.type is Puzzle:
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
