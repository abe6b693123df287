"""Setting a challenge, and giving it more time."""

from bot.games import fair_play
from bot.visit import Visit
from cogs.challenge import results, service, store
from cogs.challenge.rules import MAX_ENTRANTS, MAX_HOURS, MAX_OPEN, MAX_PAR, Challenge, Deal
from db.engine.database import new_id
from hanoi import HanoiError, OverLimit, Puzzle, Rules, solvers
from hanoi.dealing.difficulty import Difficulty, scramble_at
from hanoi.dealing.equals import equals_of
from hanoi.language.text import tr, trn
from hanoi.notation.positions import parse_puzzle
from hanoi.periods import MINUTE
from hanoi.play.game import check_playable


async def choose_puzzle(
    visit: Visit,
    rules: Rules,
    discs: int,
    *,
    start: str | None,
    goal: str | None,
    deal: Deal | None,
    difficulty: Difficulty | None,
) -> tuple[Puzzle, Deal]:
    """What a manager's options ask for. With no mode, it is a tower where that makes sense."""
    if deal is None:
        is_given = start or goal or (rules.stacking.has_towers and not difficulty)
        deal = Deal.TOWER if is_given else Deal.SCRAMBLE
    if deal is Deal.TOWER:
        if difficulty:
            raise HanoiError(
                tr(
                    "A difficulty is for puzzles that the bot deals. Leave it out, or choose the "
                    "mode scramble or individual, without “from” and “to”."
                )
            )
        return parse_puzzle(discs, start, goal, rules), deal
    if start or goal:
        raise HanoiError(tr("A scramble deals its own start and goal. Leave out “from” and “to”."))
    return await _deal_scramble(visit, rules, discs, deal, difficulty or Difficulty.EASY), deal


async def _deal_scramble(
    visit: Visit, rules: Rules, discs: int, deal: Deal, difficulty: Difficulty
) -> Puzzle:
    check_playable(rules, discs)
    if not rules.is_graded(discs):
        most = max(size for size in rules.sizes_played if rules.is_graded(size))
        if deal is Deal.INDIVIDUAL:
            raise OverLimit(
                trn(
                    "Individual puzzles ({rules}) have up to {n} disc.",
                    "Individual puzzles ({rules}) have up to {n} discs.",
                    most,
                    rules=rules.title,
                )
            )
        if difficulty is not Difficulty.EASY:
            raise OverLimit(
                trn(
                    "Medium and hard scrambles ({rules}) have up to {n} disc.",
                    "Medium and hard scrambles ({rules}) have up to {n} discs.",
                    most,
                    rules=rules.title,
                )
            )

    async def dealt() -> tuple[Puzzle, Puzzle]:
        lane = visit.workers.quick if difficulty is Difficulty.EASY else visit.workers.heavy
        puzzle = await lane.run(visit.user_id, scramble_at, difficulty, rules, discs)
        return puzzle, puzzle

    return await fair_play.avoiding_secrets(visit, dealt)


async def create(
    visit: Visit, title: str, puzzle: Puzzle, deal: Deal, *, hours: int, one_attempt: bool
) -> Challenge:
    if not (title := " ".join(title.split())):
        raise HanoiError(tr("Give the challenge a title."))
    if not puzzle.is_tower:
        check_playable(puzzle.rules, puzzle.discs)
    par = await visit.workers.quick.run(visit.user_id, solvers.par, puzzle)
    if par > MAX_PAR:
        raise OverLimit(
            trn(
                "That takes {n} move, and a challenge may take up to {most}.",
                "That takes {n} moves, and a challenge may take up to {most}.",
                par,
                most=MAX_PAR,
            )
        )
    puzzles = []
    if deal is Deal.INDIVIDUAL:
        puzzles = await visit.workers.heavy.run(visit.user_id, equals_of, puzzle, MAX_ENTRANTS)
    deadline = visit.now + hours * 60 * MINUTE
    challenge = Challenge(new_id(), visit.guild_id, title, deal, one_attempt, puzzle, par, deadline)
    is_secret = await fair_play.can_be_secret(visit, puzzle)
    challenge = challenge._replace(puzzles=len(puzzles) or None, on_the_way=not is_secret)
    async with visit.database.transaction() as transaction:
        await transaction.lock(visit.guild_id)
        latest = await store.latest_in(transaction, visit.guild_id, MAX_OPEN)
        if sum(each.is_open(visit.now) for each in latest) == MAX_OPEN:
            raise OverLimit(
                trn(
                    "A server can have {n} open challenge. Close one from /hanoi challenges.",
                    "A server can have {n} open challenges. Close one from /hanoi challenges.",
                    MAX_OPEN,
                )
            )
        others = await store.all_in(transaction, visit.guild_id)
        challenge = challenge._replace(heading=results.unused_heading(title, others))
        await store.add(transaction, challenge)
        if puzzles:
            await store.add_puzzles(transaction, challenge.id, puzzles)
        return challenge


async def extend(visit: Visit, challenge_id: int, old_deadline: int, minutes: int) -> Challenge:
    """Move the deadline that the manager saw, so that a form sent twice moves it once."""
    async with service.locked(visit.database, challenge_id) as (transaction, challenge):
        challenge.check_open(visit.now)
        if challenge.deadline != old_deadline:
            raise HanoiError(
                tr(
                    "The deadline has just been moved, so this changed nothing. "
                    "To move it further, press Extend again."
                )
            )
        deadline = old_deadline + minutes * MINUTE
        if deadline > visit.now + MAX_HOURS * 60 * MINUTE:
            raise OverLimit(
                trn(
                    "A challenge can close up to {n} day from now.",
                    "A challenge can close up to {n} days from now.",
                    MAX_HOURS // 24,
                )
            )
        await store.move_deadline(transaction, challenge, deadline)
    return challenge._replace(deadline=deadline)
