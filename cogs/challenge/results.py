"""A teacher's files: one challenge's results, and the gradebook of all of a server's."""

from itertools import count
from typing import NamedTuple

from bot.files import File, Packer, inert, iso_time
from bot.visit import Visit, in_a_worker
from cogs.challenge import hand_in_store, service, store
from cogs.challenge.rules import Challenge, ChallengeEntry, Mark, Stage
from db import players
from db.engine.database import Reader
from hanoi import HanoiError
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS

_COLUMNS = """name id verdict moves par attempts when challenge how start goal seconds uncounted
    username late_verdict late_when remark pegs late_remark late_pegs"""


class _Work(NamedTuple):
    """What one person did in one challenge."""

    entrant: ChallengeEntry  # either of the two, for their name and their puzzle
    in_time: ChallengeEntry | None
    late: ChallengeEntry | None


async def results_csv(visit: Visit, challenge: Challenge, max_bytes: int) -> File:
    challenge = await service.settle(visit.database, challenge, visit.now)
    packer = Packer("hanoi-challenge.csv", max_bytes)
    usernames = await players.usernames_in(visit.database, challenge.guild_id)
    rows = [
        _result_row(challenge, work, usernames.get(work.entrant.user_id))
        for work in await _everyones_work(visit.database, challenge)
    ]
    columns = _COLUMNS.split()
    packer.write_csv([columns, *(map(row.get, columns) for row in rows)])
    return packer.file()


async def gradebook_csv(visit: Visit, max_bytes: int) -> File:
    if not (challenges := await store.all_in(visit.database, visit.guild_id)):
        raise HanoiError(tr("This server has no challenges yet. /hanoi admin challenge sets one."))
    for challenge in challenges:
        if challenge.stage is not Stage.OVER:
            await service.settle(visit.database, challenge, visit.now)
    return await in_a_worker(visit, _gradebook, challenges, max_bytes)


def unused_heading(title: str, others: list[Challenge]) -> str:
    """For a new challenge's column in the gradebook: its title, numbered if that is taken."""
    taken = {"name", "id", "username", *(inert(each.heading) for each in others)}
    headings = (title if use == 1 else f"{title} ({use})" for use in count(1))
    return next(each for each in headings if inert(each) not in taken)


def _result_row(challenge: Challenge, work: _Work, username: str | None) -> dict[str, object]:
    puzzle = work.entrant.puzzle
    row: dict[str, object] = {
        "name": inert(work.entrant.name),
        "id": work.entrant.user_id,
        "username": inert(username),
        "challenge": inert(challenge.title),
        "start": inert(puzzle.rules.write(puzzle.start)),
        "goal": inert(puzzle.rules.write(puzzle.goal)),
        "par": challenge.par,
        "attempts": 0,
    }
    if entry := work.in_time:
        time_ms = entry.result.time_ms if entry.result else None
        row |= _verdict_cells(challenge, entry) | {
            "moves": entry.moves,
            "attempts": entry.attempts,
            "how": entry.how,
            "seconds": None if time_ms is None else f"{time_ms / 1000:.3f}",
            "uncounted": entry.uncounted,
        }
    if work.late:
        row |= {f"late_{name}": cell for name, cell in _verdict_cells(challenge, work.late).items()}
    return row


def _verdict_cells(challenge: Challenge, entry: ChallengeEntry) -> dict[str, object]:
    remark = None
    if entry.wrong_peg is not None:
        tower = "Perfect" if entry.moves == challenge.par else "Whole"
        remark = f"{tower} tower on the wrong peg ({PEG_LETTERS[entry.wrong_peg]})"
    return {
        "verdict": entry.mark.value,
        "when": iso_time(entry.marked_at),
        "remark": remark,
        "pegs": inert(entry.peg_reading),
    }


async def _gradebook(reader: Reader, challenges: list[Challenge], max_bytes: int) -> File:
    names: dict[int, str] = {}
    grades: dict[tuple[int, int], str] = {}
    for challenge in challenges:
        for work in await _everyones_work(reader, challenge):
            names[work.entrant.user_id] = work.entrant.name or ""
            grades[work.entrant.user_id, challenge.id] = _grade(work)
    usernames = await players.usernames_in(reader, challenges[0].guild_id)
    packer = Packer("hanoi-gradebook.csv", max_bytes)
    packer.write_csv([["name", "id", *(inert(each.heading) for each in challenges), "username"]])
    for user_id in sorted(names, key=lambda user_id: (names[user_id].casefold(), user_id)):
        cells = [grades.get((user_id, challenge.id)) for challenge in challenges]
        packer.write_csv([[inert(names[user_id]), user_id, *cells, inert(usernames.get(user_id))]])
    return packer.file()


def _grade(work: _Work) -> str:
    if not work.late:
        return work.entrant.mark.value
    late = f"{work.late.mark} (late)"
    if work.in_time and work.in_time.mark is not Mark.ENTERED:
        return f"{work.in_time.mark}, then {late}"
    return late


async def _everyones_work(reader: Reader, challenge: Challenge) -> list[_Work]:
    """Those who only came late are last. Looking at the puzzle after the close isn't work."""
    in_time = await _entries_with_progress(reader, challenge, late=False)
    late = await _entries_with_progress(reader, challenge, late=True)
    late = {user_id: entry for user_id, entry in late.items() if entry.mark is not Mark.ENTERED}
    return [
        _Work(in_time.get(user_id, entry), in_time.get(user_id), late.get(user_id))
        for user_id, entry in (in_time | late).items()
    ]


async def _entries_with_progress(
    reader: Reader, challenge: Challenge, *, late: bool
) -> dict[int, ChallengeEntry]:
    """Anyone who has yet to finish an attempt is marked with what they are doing."""
    playing = set() if late else await store.users_playing(reader, challenge.id)
    doing = dict.fromkeys(playing, Mark.PLAYING)
    for hand_in in await hand_in_store.of_challenge(reader, challenge.id):
        if hand_in.late == late:
            doing[hand_in.user_id] = Mark.WAITING if hand_in.confirmed else Mark.UNCONFIRMED
    return {
        each.user_id: each if each.attempts else _without_an_attempt(each, doing.get(each.user_id))
        for each in await store.entries(reader, challenge.id, late=late)
    }


def _without_an_attempt(entry: ChallengeEntry, doing: Mark | None) -> ChallengeEntry:
    if doing or not (entry.uncounted and entry.uncounted_at):
        return entry._replace(mark=doing or entry.mark)
    return entry._replace(mark=entry.uncounted, marked_at=entry.uncounted_at)
