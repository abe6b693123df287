"""An entry as a row. Late work has a table of its own, so that no standing can count it."""

import json

from cogs.challenge.rules import ChallengeEntry, How, Mark
from db.engine.database import Row, Value
from db.puzzles import position_from, puzzle_from
from hanoi import Puzzle
from hanoi.attempt import Attempt
from hanoi.play.checking import Fault
from hanoi.programs.causes import Cause


def table(*, late: bool) -> str:
    return "late_entries" if late else "entries"


def best_attempt_columns(entry: ChallengeEntry) -> dict[str, Value]:
    return {
        "attempts": entry.attempts,
        "mark": entry.mark.name,
        "moves": entry.moves,
        "time_ms": entry.time_ms,
        "marked_at": entry.marked_at,
        "how": entry.how.value if entry.how else None,
        "reached": str(entry.reached) if entry.reached else None,
        "fault": _fault_json(entry.fault) if entry.fault else None,
        # A space parts the bugs that tie, and a plus the causes of one bug.
        "causes": " ".join("+".join(cause.name for cause in bug) for bug in entry.bugs) or None,
        "hand_in_id": entry.hand_in_id,
        "kept_moves": entry.kept_moves,
        "peg_reading": entry.peg_reading,
    }


def entry_from(row: Row) -> ChallengeEntry:
    puzzle, mark = puzzle_from(row), Mark[row["mark"]]
    reached = row["reached"] and position_from(row["reached"], puzzle.rules)
    columns: Row = row | {
        "puzzle": puzzle,
        "mark": mark,
        "how": row["how"] and How(row["how"]),
        "reached": reached,
        "fault": row["fault"] and _fault_from(row["fault"], mark, puzzle.starting_at(reached)),
        "bugs": tuple(
            tuple(Cause[name] for name in bug.split("+")) for bug in (row["causes"] or "").split()
        ),
        "late": bool(row["late"]),
        "hidden": bool(row["hidden"]),
        "uncounted": row["uncounted"] and Mark[row["uncounted"]],
    }
    return ChallengeEntry(*(columns[field] for field in ChallengeEntry._fields))


def _fault_json(fault: Fault) -> str:
    """Only its facts, so that its reason can be given in whatever language it is later read."""
    return json.dumps({name: getattr(fault, name) for name in ("number", "line", "move", "best")})


def _fault_from(stored: str, mark: Mark, rest: Puzzle) -> Fault:
    facts = json.loads(stored)
    number, line, move = facts["number"], facts["line"], Attempt(*facts["move"])
    if mark is Mark.ILLEGAL:
        return Fault.illegal(number, line, move, rest)
    return Fault.wasted(number, line, move, facts["best"])
