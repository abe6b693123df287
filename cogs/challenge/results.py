"""A teacher's files: one challenge's results, and the gradebook of all of a server's."""

from collections import Counter

from bot.files import File, Packer, inert, iso_time
from bot.visit import Visit, in_a_worker
from cogs.challenge import hand_in_store, service, store
from cogs.challenge.rules import Challenge, ChallengeEntry, Mark, Stage
from db.engine.database import Reader
from hanoi import HanoiError
from hanoi.language.text import tr

_COLUMNS = "name id verdict moves par attempts when challenge how start goal seconds uncounted"


async def results_csv(visit: Visit, challenge: Challenge, max_bytes: int) -> File:
    challenge = await service.settle(visit.database, challenge, visit.now)
    packer = Packer("hanoi-challenge.csv", max_bytes)
    entries = await _entries_with_progress(visit.database, challenge)
    packer.write_csv([_COLUMNS.split(), *(_result_row(challenge, entry) for entry in entries)])
    return packer.file()


async def gradebook_csv(visit: Visit, max_bytes: int) -> File:
    if not (challenges := await store.all_in(visit.database, visit.guild_id)):
        raise HanoiError(tr("This server has no challenges yet. /hanoi admin challenge sets one."))
    for challenge in challenges:
        if challenge.stage is not Stage.OVER:
            await service.settle(visit.database, challenge, visit.now)
    return await in_a_worker(visit, _gradebook, challenges, max_bytes)


def _result_row(challenge: Challenge, entry: ChallengeEntry) -> list[object]:
    puzzle, time_ms = entry.puzzle, entry.result.time_ms if entry.result else None
    return [
        inert(entry.name),
        entry.user_id,
        entry.mark.value,
        entry.moves,
        challenge.par,
        entry.attempts,
        iso_time(entry.marked_at),
        inert(challenge.title),
        entry.how,
        *(inert(puzzle.rules.write(end)) for end in (puzzle.start, puzzle.goal)),
        None if time_ms is None else f"{time_ms / 1000:.3f}",
        entry.uncounted,
    ]


async def _gradebook(reader: Reader, challenges: list[Challenge], max_bytes: int) -> File:
    names: dict[int, str] = {}
    marks: dict[tuple[int, int], Mark] = {}
    for challenge in challenges:
        for entry in await _entries_with_progress(reader, challenge):
            names[entry.user_id] = entry.name or ""
            marks[entry.user_id, challenge.id] = entry.mark
    packer = Packer("hanoi-gradebook.csv", max_bytes)
    packer.write_csv([["name", "id", *_headings(challenges)]])
    for user_id in sorted(names, key=lambda user_id: (names[user_id].casefold(), user_id)):
        cells = [marks.get((user_id, challenge.id)) for challenge in challenges]
        packer.write_csv([[inert(names[user_id]), user_id, *cells]])
    return packer.file()


def _headings(challenges: list[Challenge]) -> list[str]:
    """Their titles, with a number after any that would repeat an earlier column's."""
    headings, uses = ["name", "id"], Counter[str]()
    for challenge in challenges:
        heading = title = inert(challenge.title)
        while heading in headings:
            uses[title] += 1
            heading = f"{title} ({uses[title] + 1})"
        headings.append(heading)
    return headings[2:]


async def _entries_with_progress(reader: Reader, challenge: Challenge) -> list[ChallengeEntry]:
    """Anyone who has yet to finish an attempt is marked with what they are doing."""
    playing = await store.users_playing(reader, challenge.id)
    doing = dict.fromkeys(playing, Mark.PLAYING)
    for hand_in in await hand_in_store.of_challenge(reader, challenge.id):
        doing[hand_in.user_id] = Mark.WAITING if hand_in.confirmed else Mark.UNCONFIRMED
    return [
        entry if entry.attempts else _without_an_attempt(entry, doing.get(entry.user_id))
        for entry in await store.entries(reader, challenge.id)
    ]


def _without_an_attempt(entry: ChallengeEntry, doing: Mark | None) -> ChallengeEntry:
    if doing or not (entry.uncounted and entry.uncounted_at):
        return entry._replace(mark=doing or entry.mark)
    return entry._replace(mark=entry.uncounted, marked_at=entry.uncounted_at)
