"""Writes a program as code, in lines short enough for a phone."""

import json
from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from hanoi.language.text import joined, tr, verbatim
from hanoi.programs.program import LETTERS, Call, Names, Peg, Print, Program, ProgramLine

_BLANK = "____"
# Translators: a comment above a line of code. Keep it to one short word.
_WRONG = tr("wrong")
# Translators: a comment above a line of code that belongs somewhere else. Keep it short.
_MISPLACED = tr("misplaced")
# Translators: a comment where a line of code should be. Keep it short.
_MISSING = tr("a line is missing here")


class Language(Enum):
    """The value is the tag of a block of code in Markdown."""

    PYTHON, JAVA, C, JAVASCRIPT = "python", "java", "c", "javascript"

    @property
    def title(self) -> str:
        return verbatim("JavaScript" if self is Language.JAVASCRIPT else self.name.title())


class _Syntax(NamedTuple):
    opening: str  # down to the function
    signature: str
    closing: str  # with the outermost call in place of {call}
    printer: str = "printMove"
    has_braces: bool = True


_SYNTAX = {
    Language.PYTHON: _Syntax(
        'def print_move(n, a, b):\n  print("Move disc", n,\n        "from", a, "to", b)\n',
        "def hanoi(n, at, to, via):",
        "\n{call}",
        printer="print_move",
        has_braces=False,
    ),
    Language.JAVA: _Syntax(
        "public class Hanoi {\n\nstatic void printMove(int n,\n    String a, String b) {\n"
        '  System.out.println("Move disc "\n    + n + " from " + a\n    + " to " + b);\n}\n',
        "static void hanoi(int n, String at,\n    String to, String via) {",
        "\npublic static void main(\n    String[] args) {\n  {call}\n}\n\n}",
    ),
    Language.C: _Syntax(
        "#include <stdio.h>\n\ntypedef const char *Peg;\n\n"
        "void print_move(int n,\n    Peg a, Peg b) {\n"
        '  printf("Move disc %d ", n);\n  printf("from %s to %s\\n", a, b);\n}\n',
        "void hanoi(int n,\n    Peg at, Peg to, Peg via) {",
        "\nint main(void) {\n  {call}\n  return 0;\n}",
        printer="print_move",
    ),
    Language.JAVASCRIPT: _Syntax(
        "function printMove(n, a, b) {\n"
        '  console.log("Move disc " + n\n    + " from " + a + " to " + b);\n}\n',
        "function hanoi(n, at, to, via) {",
        "\n{call}",
    ),
}


def whole_program(
    program: Program,
    discs: int,
    language: Language = Language.PYTHON,
    *,
    names: Names = LETTERS,
    marked: Collection[ProgramLine] = (),
) -> str:
    """Code that can be run as it is, and prints lines such as `Move disc 1 from A to C`.

    Each `marked` line has a comment that says it is wrong, in the reader's language.
    """
    writer = _Writer(program, _SYNTAX[language], names, marked)
    before, after = writer.syntax.closing.split("{call}")
    call = writer.statement(outermost_code(program, discs, names), ProgramLine.OUTERMOST)
    ending = joined("", [verbatim(before), joined("\n", call), verbatim(after)])
    return joined("\n", [verbatim(writer.syntax.opening), *writer.function(), ending])


def function(
    program: Program,
    language: Language = Language.PYTHON,
    *,
    names: Names = LETTERS,
    marked: Collection[ProgramLine] = (),
) -> str:
    """Just the function, with `____` for each of its blanks."""
    return joined("\n", _Writer(program, _SYNTAX[language], names, marked).function())


def step_code(
    step: Call | Print, language: Language = Language.PYTHON, names: Names = LETTERS
) -> str:
    """One call or print, such as `hanoi(n-1, at, via, to)`."""
    return _step(step, _SYNTAX[language], names)


def outermost_code(program: Program, discs: int | None, names: Names = LETTERS) -> str:
    """The outermost call. With no number of `discs`, they are written as n."""
    fewer = program.outermost.fewer
    size = _size(fewer) if discs is None else discs - fewer
    return f"hanoi({size}, {_pegs(program.outermost.pegs, names)})"


def condition(size: int, or_less: bool) -> str:
    return f"n {'<=' if or_less else '=='} {size}"


def _size(fewer: int) -> str:
    return f"n{-fewer:+}" if fewer else "n"


def _step(step: Call | Print, syntax: _Syntax, names: Names) -> str:
    if isinstance(step, Call):
        return f"hanoi({_size(step.fewer)}, {_pegs(step.pegs, names)})"
    return f"{syntax.printer}({step.disc.value}, {_pegs(step.pegs, names)})"


def _pegs(pegs: tuple[Peg, ...], names: Names) -> str:
    # JSON's strings are also strings in all four languages. A backtick could end a block of code.
    fixed = [json.dumps(name.replace("`", "'"), ensure_ascii=False) for name in names]
    return ", ".join(fixed[peg.among(())] if peg.is_fixed else peg.name.lower() for peg in pegs)


class _Writer(NamedTuple):
    program: Program
    syntax: _Syntax
    names: Names
    marked: Collection[ProgramLine]

    def function(self) -> Iterator[str]:
        yield verbatim(self.syntax.signature)
        body = [*self._base_case(), *(n for line in self.program.body for n in self._line(line))]
        is_empty = not any(map(self.program.steps, range(-1, 4))) and self.program.base.size is None
        if is_empty and not self.syntax.has_braces:
            body.append(verbatim("pass"))
        yield from ("  " + line for line in body)
        yield from self._end()

    def statement(self, code: str, line: ProgramLine | None = None) -> list[str]:
        return self._marking(code + ";" * self.syntax.has_braces, line)

    def _base_case(self) -> Iterator[str]:
        size, or_less, returns, has_guard = self.program.base
        leave = self.statement("return")
        if ProgramLine.BASE in self.program.blanks:
            yield from self._if(_BLANK, [verbatim(_BLANK)], None)
            return
        if has_guard:
            yield from self._if(condition(0, or_less), leave, None)
        if size is None:
            yield from self._missing(ProgramLine.BASE)
            return
        block = [
            *self._line(ProgramLine.BASE_PRINT),
            *(leave if returns else self._missing(ProgramLine.BASE)),
        ]
        if not (returns or self.program.base_print or self.syntax.has_braces):
            block.append(verbatim("pass"))
        is_at_fault = returns or size not in (0, 1)
        yield from self._if(
            condition(size, or_less), block, ProgramLine.BASE if is_at_fault else None
        )

    def _if(self, test: str, block: list[str], line: ProgramLine | None) -> Iterator[str]:
        yield from self._marking(
            f"if ({test}) {{" if self.syntax.has_braces else f"if {test}:", line
        )
        yield from ("  " + each for each in block)
        yield from self._end()

    def _line(self, line: ProgramLine) -> list[str]:
        if line in self.program.blanks:
            name = self.syntax.printer if line is ProgramLine.PRINT else "hanoi"
            return self.statement(f"{name}({_BLANK})")
        if step := getattr(self.program, line.value):
            return self.statement(_step(step, self.syntax, self.names), line)
        return self._missing(line)

    def _marking(self, code: str, line: ProgramLine | None) -> list[str]:
        """The comment goes above the line, as a phone would hide it at the end."""
        notes = [_WRONG] * (line in self.marked)
        notes += [_MISPLACED] * (line is ProgramLine.PRINT and ProgramLine.ORDER in self.marked)
        return [self._comment(joined(", ", notes) + " ↓")] * bool(notes) + [verbatim(code)]

    def _missing(self, line: ProgramLine) -> list[str]:
        return [self._comment(_MISSING)] * (line in self.marked)

    def _comment(self, words: str) -> str:
        return verbatim("// " if self.syntax.has_braces else "# ") + words

    def _end(self) -> list[str]:
        return [verbatim("}")] * self.syntax.has_braces
