"""What a manager does with a challenge, and its closing."""

from bot.services.files import File, Packer, inert, iso_time
from bot.services.games import fair_play
from bot.services.games.finishing import finish
from bot.services.visit import Visit
from db import challenge as challenge_store
from db.engine.database import Database, new_id
from hanoi import HanoiError, OverLimit, Puzzle, Rules, solvers
from hanoi.contests import periods
from hanoi.contests.challenge import MAX_OPEN, MAX_PAR, Challenge, Deal
from hanoi.dealing import dealer
from hanoi.play.game import Status, check_playable


async def deal_scramble(visit: Visit, rules: Rules, discs: int, deal: Deal) -> Puzzle:
    check_playable(rules, discs)
    if deal is Deal.INDIVIDUAL and not dealer.is_graded(rules, discs):
        most = max(size for size in rules.sizes_played if dealer.is_graded(rules, size))
        raise OverLimit(f"Individual puzzles ({rules.title.lower()}) have up to {most} discs.")

    async def dealt() -> tuple[Puzzle, Puzzle]:
        puzzle = await visit.workers.quick.run(visit.user_id, dealer.race, rules, discs)
        return puzzle, puzzle

    return await fair_play.spoiling_nothing(visit, dealt)


async def create(
    visit: Visit, title: str, puzzle: Puzzle, deal: Deal, *, hours: int, one_attempt: bool
) -> Challenge:
    if not (title := " ".join(title.split())):
        raise HanoiError("Give the challenge a title.")
    if not puzzle.tower_pegs:
        check_playable(puzzle.rules, puzzle.discs)
    par = await visit.workers.quick.run(visit.user_id, solvers.par, puzzle)
    if par > MAX_PAR:
        raise OverLimit(f"That takes {par:,} moves, and a challenge may take up to {MAX_PAR:,}.")
    deadline = visit.now + hours * 60 * periods.MINUTE
    challenge = Challenge(new_id(), visit.guild_id, title, deal, one_attempt, puzzle, par, deadline)
    async with visit.database.transaction() as transaction:
        await transaction.lock(visit.guild_id)
        latest = await challenge_store.latest_in(transaction, visit.guild_id, MAX_OPEN)
        if sum(each.is_open(visit.now) for each in latest) == MAX_OPEN:
            raise OverLimit(
                f"A server can have {MAX_OPEN} open challenges. Close one from /hanoi challenges."
            )
        await challenge_store.add(transaction, challenge)
    return challenge


async def close(visit: Visit, challenge: Challenge) -> None:
    async with visit.database.transaction() as transaction:
        await transaction.lock(challenge.id)
        await challenge_store.bring_forward(transaction, challenge.id, visit.now)
        await challenge_store.look_at(transaction, challenge.id, 0)
    await settle(visit.database, challenge.id, visit.now)


async def settle(database: Database, challenge_id: int, now: int) -> None:
    """End the games that ran out of time, and note when the card will next need a look."""
    async with database.transaction() as transaction:
        await transaction.lock(challenge_id)
        challenge = await challenge_store.load(transaction, challenge_id)
        if challenge and challenge.is_open(now):
            await challenge_store.look_at(transaction, challenge_id, challenge.deadline)
        elif challenge:
            for saved in await challenge_store.unfinished_games(transaction, challenge_id, now):
                await finish(transaction, saved, Status.EXPIRED, challenge.deadline)
            await challenge_store.look_at(transaction, challenge_id, None)


async def results_csv(visit: Visit, challenge: Challenge, max_bytes: int) -> File:
    if not challenge.is_open(visit.now):
        await settle(visit.database, challenge.id, visit.now)
    packer, title = Packer("hanoi-challenge.csv", max_bytes), inert(challenge.title)
    packer.write_csv([["name", "id", "verdict", "moves", "par", "attempts", "when", "challenge"]])
    for entry in await challenge_store.entries(visit.database, challenge.id):
        who, when = [inert(entry.name), entry.user_id], iso_time(entry.marked_at)
        how = [entry.mark.value, entry.moves, challenge.par, entry.attempts]
        packer.write_csv([[*who, *how, when, title]])
    return packer.file()
