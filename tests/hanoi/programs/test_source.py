"""What is written out is really run, and must print what the engine says."""

import json
import random
import shutil
import subprocess

import pytest

from hanoi.language.text import Text
from hanoi.programs.causes import mistakes
from hanoi.programs.program import BLANK, RIGHT, Base, Call, Order, Peg, ProgramLine
from hanoi.programs.source import Language, function, whole_program
from tests.hanoi.programs.support import (
    AT_ONE,
    any_program,
    engine_output,
    one_choice_from,
    python_output,
)

NAMES = ("Zürich", 'say "%s"', "ゴール\\")
_rng = random.Random(0)
PROGRAMS = [
    *dict.fromkeys(one_choice_from(RIGHT)),
    *(any_program(_rng, lines) for lines in (2, 3, 7) for _ in range(8)),
    RIGHT._replace(base=Base(None), first=None, print=None, second=None),
    RIGHT._replace(base=Base(1, returns=False, has_guard=True)),
]
END, OVERFLOW = "-- end", "-- overflow"


def written(program, language, discs=3, names=NAMES):
    marked = [mistake.line for mistake in mistakes(program)]
    return whole_program(program, discs, language, names=names, marked=marked)


def assert_agrees(program, discs, lines, overflowed):
    expected, is_endless = engine_output(program, discs, NAMES)
    assert overflowed == is_endless, program
    assert (lines[: len(expected)] if is_endless else lines) == expected, program


@pytest.mark.parametrize("discs", [1, 2, 4])
def test_python(discs):
    rng = random.Random(discs)
    for program in [*PROGRAMS, *(any_program(rng, rng.randint(1, 7)) for _ in range(100))]:
        assert_agrees(program, discs, *python_output(written(program, Language.PYTHON, discs)))


def output_of(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    return done.stdout


def run_java(folder, codes):
    for number, code in enumerate(codes):
        (folder / f"p{number}").mkdir()
        (folder / f"p{number}/Hanoi.java").write_text(f"package p{number};\n{code}", "utf-8")
    calls = "".join(
        f"try {{ p{number}.Hanoi.main(args); }} catch (StackOverflowError e) "
        f'{{ System.out.println("\\n{OVERFLOW}"); }} System.out.println("{END}");'
        for number in range(len(codes))
    )
    (folder / "All.java").write_text(
        f"class All {{ public static void main(String[] args) {{ {calls} }} }}"
    )
    output_of(folder, "javac", "-encoding", "UTF-8", "All.java")
    utf_8 = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]
    return output_of(folder, "java", "-Xss256k", *utf_8, "All")


def run_c(folder, codes):
    parts = ["#include <stdio.h>\n#include <sys/resource.h>\n#include <sys/wait.h>"]
    parts.append("#include <unistd.h>")
    for number, code in enumerate(codes):
        names = ("main", "hanoi", "print_move", "Peg")
        parts += [*(f"#define {name} {name}{number}" for name in names), code]
        parts += [f"#undef {name}" for name in names]
    calls = "".join(
        f"if (!fork()) return main{number}(); wait(&status); "
        f'puts(status ? "\\n{OVERFLOW}\\n{END}" : "{END}");'
        for number in range(len(codes))
    )
    parts.append(
        "int main(void) { int status; struct rlimit stack = {1 << 16, 1 << 16}, core = {0, 0};"
        "setrlimit(RLIMIT_STACK, &stack); setrlimit(RLIMIT_CORE, &core);"
        f"setvbuf(stdout, 0, _IOLBF, 0); {calls} }}"
    )
    (folder / "all.c").write_text("\n".join(parts), "utf-8")
    output_of(folder, "gcc", "-O0", "all.c", "-o", "all")
    return output_of(folder, "./all")


def run_javascript(folder, codes):
    (folder / "all.js").write_text(
        f"for (const code of {json.dumps(codes)}) {{ const lines = [];"
        "try { new Function('console', code)({log: line => lines.push(line)}); }"
        f"catch (e) {{ if (!(e instanceof RangeError)) throw e; lines.push('{OVERFLOW}'); }}"
        f"console.log([...lines, '{END}'].join('\\n')); }}"
    )
    return output_of(folder, "node", "--stack-size=100", "all.js")


@pytest.mark.parametrize(
    ("language", "tool", "run_all"),
    [
        (Language.JAVA, "javac", run_java),
        (Language.C, "gcc", run_c),
        (Language.JAVASCRIPT, "node", run_javascript),
    ],
    ids=["java", "c", "javascript"],
)
def test_the_other_languages(tmp_path, language, tool, run_all):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    *outputs, _ = run_all(tmp_path, [written(each, language) for each in PROGRAMS]).split(
        END + "\n"
    )
    for program, output in zip(PROGRAMS, outputs, strict=True):
        assert_agrees(program, 3, output.splitlines(), OVERFLOW in output)


@pytest.mark.parametrize("language", Language)
def test_lines_fit_a_phone(language):
    for program in one_choice_from(RIGHT):
        assert max(map(len, whole_program(program, 64, language).splitlines())) <= 36


def test_wrong_lines_are_marked_where_they_are_or_should_be():
    program = AT_ONE._replace(
        base=Base(1, returns=False),
        first=Call((Peg.A, Peg.TO, Peg.VIA)),
        second=None,
        order=Order.BEFORE,
        outermost=Call((Peg.A, Peg.B, Peg.C), 0),
    )
    code = written(program, Language.PYTHON, names=("P", "Q", "R"))
    assert isinstance(code, Text)
    assert code.splitlines()[4:] == [
        "def hanoi(n, at, to, via):",
        "  if n == 1:",
        "    print_move(n, at, to)",
        "    # a line is missing here",
        "  # misplaced ↓",
        "  print_move(n, at, to)",
        "  # wrong ↓",
        '  hanoi(n-1, "P", to, via)',
        "  # a line is missing here",
        "",
        "# wrong ↓",
        'hanoi(3, "P", "Q", "R")',
    ]


def test_the_function_alone_shows_its_blanks():
    assert function(BLANK._replace(blanks=BLANK.blanks - {ProgramLine.FIRST})).splitlines() == [
        "def hanoi(n, at, to, via):",
        "  if ____:",
        "    ____",
        "  hanoi(n-1, at, via, to)",
        "  print_move(____)",
        "  hanoi(____)",
    ]


def test_a_name_cannot_end_the_block_of_code():
    assert "`" not in whole_program(RIGHT, 3, names=("```", "b", "c"))
