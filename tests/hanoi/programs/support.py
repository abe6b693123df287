import io
import sys
from contextlib import redirect_stdout

from hanoi.programs.choices import MENUS, choices
from hanoi.programs.packing import VALUES
from hanoi.programs.program import RIGHT, Base, Print, Program
from hanoi.programs.running import run

AT_ONE = Program(Base(1), Print())


def any_program(rng, lines):
    """A right program with this many of its fields given any value at all."""
    fields = list(rng.choice([RIGHT, AT_ONE]))
    for at in rng.sample(range(7), lines):
        fields[at] = rng.choice(VALUES[at])
    return Program(*fields)


def one_choice_from(program):
    return [choice.program for line in MENUS for choice in choices(program, line)]


def engine_output(program, discs, names="ABC"):
    """The lines that the engine says it prints, and whether it is endless."""
    moves = [step.move for step in run(program, discs)]
    lines = [f"Move disc {d} from {names[a]} to {names[b]}" for d, a, b in filter(None, moves)]
    return lines, None in moves


def python_output(code):
    limit, overflowed = sys.getrecursionlimit(), False
    with redirect_stdout(io.StringIO()) as output:
        try:
            sys.setrecursionlimit(300)
            exec(code, {})
        except RecursionError:
            overflowed = True
        finally:
            sys.setrecursionlimit(limit)
    return output.getvalue().splitlines(), overflowed
