"""Handing in a solution. It is stored when it arrives, and judged from the store.

So neither a queue nor a restart can lose one: whatever its own interaction didn't finish,
`download_those_left` and `judge_those_left` do.
Its text is deleted in the transaction that counts it.
"""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.jobs.memo import Locks
from bot.jobs.workers import Busy, Workers
from bot.services.challenge import entering
from bot.services.games import saved_games, solutions
from bot.services.uploads import Downloader, FileDidNotArrive, Upload
from bot.services.visit import Visit
from db import challenge as challenge_store
from db import challenge_hand_ins
from db.engine.database import Database, Reader, StoreUnavailable
from db.games import Moment
from db.players import Player
from hanoi import HanoiError, OverLimit
from hanoi.contests.challenge import Challenge, ChallengeEntry, Deal, HandIn
from hanoi.language.text import tr, trn
from hanoi.play.checking import Preview, Verdict, preview

log = logging.getLogger(__name__)

MAX_PENDING = 5  # for one person in one challenge
MAX_FAILURES = 120  # an hour of tries. A text that always kills its worker can't wait for ever
_LONGEST_DOWNLOAD_MS = 90_000  # after that, whatever was downloading a file has stopped
_LINES = 4  # so many of a challenge's hand-ins go to the workers at once, and never fill a lane

_lines, _judging = Locks(), Locks()


class NoLongerWaiting(HanoiError):
    def __init__(self) -> None:
        super().__init__(
            tr(
                "That solution has already been handed in, cancelled or replaced by a newer one. "
                "My result, on the challenge's card, shows where you stand."
            )
        )


async def check_may_hand_in(reader: Reader, visit: Visit, challenge: Challenge) -> None:
    challenge.check_sent_in_time(visit.now)
    if entry := await challenge_store.entry_of(reader, challenge.id, visit.user_id):
        await _check_may_attempt(reader, visit, challenge, entry)
    elif challenge.deal is Deal.INDIVIDUAL:
        raise HanoiError(
            tr("Everyone has their own puzzle. Get yours first, with Play or As text.")
        )


async def receive(
    visit: Visit, challenge_id: int, moves: str | Upload, download: Downloader
) -> tuple[Challenge, HandIn]:
    """Store a solution. A file's address is stored before the file itself is downloaded."""
    pasted, file_url = (moves, None) if isinstance(moves, str) else (None, moves.url)
    async with visit.database.transaction() as transaction:
        challenge = await entering.lock(transaction, challenge_id)
        await check_may_hand_in(transaction, visit, challenge)
        await entering.find_or_add_entry(transaction, visit, challenge)
        pending = await challenge_hand_ins.of_entrant(transaction, challenge.id, visit.user_id)
        if len(pending) >= MAX_PENDING:
            raise OverLimit(
                trn(
                    "You already have {n} solution waiting, so this one was not handed in. "
                    "Try again in a minute.",
                    "You already have {n} solutions waiting, so this one was not handed in. "
                    "Try again in a minute.",
                    MAX_PENDING,
                )
            )
        hand_in = HandIn(
            id=visit.moment.interaction_id,
            challenge_id=challenge.id,
            user_id=visit.user_id,
            sent_at=visit.now,
            confirmed=not challenge.one_attempt,
            file_url=file_url,
        )
        await challenge_hand_ins.add(transaction, hand_in, pasted)
    if file_url:
        try:
            await challenge_hand_ins.store_file(
                visit.database, hand_in.id, await download(file_url)
            )
        except FileDidNotArrive:
            await _discard(visit.database, hand_in)
            raise
    return challenge, hand_in


async def download_those_left(
    database: Database, download: Downloader, now: int, is_ours: Callable[[int], bool]
) -> None:
    """Get the files whose download a restart cut off."""
    for hand_in in await challenge_hand_ins.to_download(database, now - _LONGEST_DOWNLOAD_MS):
        challenge = await challenge_store.load(database, hand_in.challenge_id)
        if not (challenge and hand_in.file_url and is_ours(challenge.guild_id)):
            continue
        try:
            await challenge_hand_ins.store_file(
                database, hand_in.id, await download(hand_in.file_url)
            )
        except FileDidNotArrive:
            await _count_failure(database, hand_in)


async def preview_of(visit: Visit, hand_in: HandIn) -> Preview:
    """How a hand-in reads. If it can be read, it replaces any older one that isn't confirmed."""
    async with _turn_to_read(visit.database, hand_in) as (entry, moves):
        lane = visit.workers.heavy if isinstance(moves, bytes) else visit.workers.quick
        reading = await lane.run(visit.user_id, preview, entry.puzzle, moves)
    await challenge_hand_ins.delete_replaced_by(visit.database, hand_in)
    return reading


async def confirm(visit: Visit, challenge_id: int, hand_in_id: int) -> tuple[Challenge, HandIn]:
    """Spend the player's one attempt on a solution that they sent."""
    async with visit.database.transaction() as transaction:
        challenge = await entering.lock(transaction, challenge_id)
        if visit.now >= challenge.confirm_by:
            raise HanoiError(
                tr("It is too late: a solution can be confirmed for ten minutes after the close.")
            )
        hand_in = await _own_unconfirmed(transaction, visit, challenge_id, hand_in_id)
        entry = await entering.find_or_add_entry(transaction, visit, challenge)
        await _check_may_attempt(transaction, visit, challenge, entry)
        if unused := await entering.game_under_way(transaction, visit, challenge):
            await saved_games.set_aside(transaction, visit, unused)
        await challenge_hand_ins.confirm(transaction, hand_in.id)
        await challenge_hand_ins.delete_replaced_by(transaction, hand_in)
    return challenge, hand_in._replace(confirmed=True)


async def cancel(visit: Visit, challenge_id: int, hand_in_id: int) -> Challenge:
    async with visit.database.transaction() as transaction:
        challenge = await entering.lock(transaction, challenge_id)
        hand_in = await _own_unconfirmed(transaction, visit, challenge_id, hand_in_id)
        await challenge_hand_ins.delete(transaction, hand_in.id)
        await challenge_store.note_card_is_behind(transaction, challenge_id)
    return challenge


async def judge(
    visit: Visit, challenge: Challenge, hand_in: HandIn
) -> tuple[ChallengeEntry, Verdict]:
    """Count a confirmed hand-in, once. After `Busy` it is still stored, and is judged later."""
    async with _judging[hand_in.id]:
        async with _turn_to_read(visit.database, hand_in) as (entry, moves):
            verdict = await solutions.marking_of(
                visit, entry.puzzle, moves, secret=challenge.is_secret
            )
        async with visit.database.transaction() as transaction:
            await transaction.lock(challenge.id)
            latest = await challenge_store.entry_of(transaction, challenge.id, hand_in.user_id)
            if not (latest and await challenge_hand_ins.delete(transaction, hand_in.id)):
                raise NoLongerWaiting
            entry = latest.after_hand_in(verdict, hand_in.sent_at)
            await challenge_store.store_entry(transaction, challenge.id, entry)
    return entry, verdict


async def judge_those_left(
    database: Database, workers: Workers, is_ours: Callable[[int], bool]
) -> None:
    """Judge the hand-ins that a restart or a full queue left waiting."""
    for hand_in in await challenge_hand_ins.to_judge(database):
        challenge = await challenge_store.load(database, hand_in.challenge_id)
        if not (challenge and is_ours(challenge.guild_id)):
            continue
        sender = Player(hand_in.user_id, challenge.guild_id, name="", ranked=True)
        visit = Visit(sender, Moment(hand_in.sent_at, hand_in.id), database, workers)
        try:
            await judge(visit, challenge, hand_in)
        except Busy as reason:
            log.warning("Hand-in %d is put off: %s", hand_in.id, reason)
            await _count_failure(database, hand_in)
        except HanoiError:
            pass  # it has gone: it was judged meanwhile, or it can't be read
        except StoreUnavailable:
            raise
        except Exception:
            log.exception("Hand-in %d could not be judged", hand_in.id)
            await _count_failure(database, hand_in)


@asynccontextmanager
async def _turn_to_read(
    database: Database, hand_in: HandIn
) -> AsyncIterator[tuple[ChallengeEntry, str | bytes]]:
    """Wait in line, and only then load the moves. If the caller refuses them, they are deleted."""
    async with _lines[hand_in.challenge_id, hand_in.sent_at % _LINES]:
        entry = await challenge_store.entry_of(database, hand_in.challenge_id, hand_in.user_id)
        moves = await challenge_hand_ins.moves_of(database, hand_in.id)
        if entry is None or moves is None:
            raise NoLongerWaiting
        try:
            yield entry, moves
        except HanoiError as refusal:
            if not isinstance(refusal, Busy):
                await _discard(database, hand_in)
            raise


async def _check_may_attempt(
    reader: Reader, visit: Visit, challenge: Challenge, entry: ChallengeEntry
) -> None:
    await entering.check_attempt_left(reader, challenge, entry)
    saved = challenge.one_attempt and await entering.game_under_way(reader, visit, challenge)
    if saved and saved.game.last.moves:
        raise HanoiError(tr("You began your one attempt by taps. Press Play to finish it."))


async def _own_unconfirmed(
    reader: Reader, visit: Visit, challenge_id: int, hand_in_id: int
) -> HandIn:
    for hand_in in await challenge_hand_ins.of_entrant(reader, challenge_id, visit.user_id):
        if hand_in.id == hand_in_id and not hand_in.confirmed:
            return hand_in
    raise NoLongerWaiting


async def _count_failure(database: Database, hand_in: HandIn) -> None:
    if await challenge_hand_ins.count_failure(database, hand_in.id) >= MAX_FAILURES:
        log.error("Hand-in %d was dropped after %d tries", hand_in.id, MAX_FAILURES)
        await _discard(database, hand_in)


async def _discard(database: Database, hand_in: HandIn) -> None:
    """Delete a hand-in without counting it. It may have been the last that the results awaited."""
    async with database.transaction() as transaction:
        await transaction.lock(hand_in.challenge_id)
        await challenge_hand_ins.delete(transaction, hand_in.id)
        await challenge_store.note_card_is_behind(transaction, hand_in.challenge_id)
