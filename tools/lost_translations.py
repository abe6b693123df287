"""A mypy plugin that refuses whatever would turn `Text` into a plain string of its English."""

from collections.abc import Callable

from mypy.nodes import ListExpr
from mypy.plugin import MethodContext, Plugin
from mypy.types import Instance, TupleType, Type, UnionType, get_proper_type

_TEXT = "hanoi.language.text.Text"
_KEEP_THE_TRANSLATION = {"__add__", "__radd__", "__str__", "in_language", "_write"}


class LostTranslations(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        owner, _, method = fullname.rpartition(".")
        if owner == "builtins.str" and method in ("format", "join"):  # as an f-string is, to mypy
            return _check_arguments
        return _check_result if owner == _TEXT and method not in _KEEP_THE_TRANSLATION else None


def _check_arguments(call: MethodContext) -> Type:
    given = [each for group in call.args for each in group]
    given += [item for each in given if isinstance(each, ListExpr) for item in each.items]
    if any(_holds(call.api.get_expression_type(each), _TEXT) for each in given):
        call.api.fail("This keeps only the English of Text. Use +, joined or a blank", call.context)
    return call.default_return_type


def _check_result(call: MethodContext) -> Type:
    if _holds(call.default_return_type, "builtins.str"):
        call.api.fail("This keeps only the English of Text. Use applied", call.context)
    return call.default_return_type


def _holds(kind: Type, name: str) -> bool:
    """Whether it is that class, or a union or a collection with it."""
    proper = get_proper_type(kind)
    if isinstance(proper, UnionType | TupleType):
        return any(_holds(each, name) for each in proper.items)
    return isinstance(proper, Instance) and (
        proper.type.fullname == name or any(_holds(each, name) for each in proper.args)
    )


def plugin(version: str) -> type[Plugin]:
    return LostTranslations
