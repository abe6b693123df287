"""A turn in a game of any kind: apply the rules, then store the step and any result with it."""

from collections.abc import Sequence

from cachetools import LRUCache

from bot.games import coach, fair_play, saved_games
from bot.games.kinds import Coaching, Kind
from bot.games.solutions import hint_for
from bot.visit import Visit
from db import games
from db.engine.database import Stale
from db.games import SavedGame
from hanoi import HanoiError, IllegalMove, NotationError
from hanoi.attempt import Attempt
from hanoi.coaching.reasons import Reason
from hanoi.language.text import tr
from hanoi.play.game import Deed, Status, Step
from hanoi.position import PEG_LETTERS
from hanoi.reader.reading import read_moves

MAX_LINE = 4000  # as many characters as a form holds

_MOVES_WIPED_UNASKED = 3
_TYPED_DEEDS = {"undo": Deed.UNDO, "hint": Deed.HINT}

# Each game as its last tap left it, so that the next tap needs no read. Only steps and results
# are written from here, and the store refuses those if the game has moved on or is out of time.
_recent: LRUCache[int, SavedGame] = LRUCache(1000)


class Unconfirmed(Exception):
    """The deed can't be undone, so the player is asked first."""

    def __init__(self, saved: SavedGame, deed: Deed) -> None:
        self.saved, self.deed = saved, deed


class WastedMove(Unconfirmed):
    """The coach has held a move back. `unplayed` more were typed after it."""

    def __init__(self, saved: SavedGame, reason: Reason, unplayed: int = 0) -> None:
        super().__init__(saved, Deed.MOVE)
        self.reason, self.unplayed = reason, unplayed


class RefusedLine(HanoiError):
    """Typed moves that weren't played. The store keeps them, for the player to correct."""

    def __init__(self, saved: SavedGame, reason: HanoiError) -> None:
        super().__init__(*reason.args)
        self.saved = saved


async def at_revision(visit: Visit, game_id: int, revision: int) -> SavedGame:
    """A player's open game. Raises `Stale` if it is no longer as their card shows it."""
    saved = await saved_games.own(visit, game_id)
    if not _is_shown(saved, revision):
        raise Stale
    return saved


def _is_shown(saved: SavedGame, revision: int) -> bool:
    return saved.status is Status.PLAYING and saved.game.last.revision == revision


async def move(
    visit: Visit, game_id: int, revision: int, attempt: Attempt, *, confirmed: bool = False
) -> SavedGame:
    """Raises `WastedMove` if the coach objects, unless it only warns and the player insists."""
    saved = await tapped_game(visit, game_id, revision)
    steps = saved.game.play([attempt])
    insists = confirmed and Kind.of(saved).coaching(saved) is not Coaching.STOPS
    if not insists and (waste := await coach.first_waste(visit, saved, steps)):
        raise WastedMove(saved, waste[1])
    return await record(visit, saved, steps)


async def tapped_game(visit: Visit, game_id: int, revision: int) -> SavedGame:
    """As `at_revision`, but with no read if the player's last tap left the game so."""
    saved = _recent.pop(game_id, None)
    if saved and saved.user_id == visit.user_id and _is_shown(saved.at(visit.now), revision):
        return saved
    return await at_revision(visit, game_id, revision)


async def typed_lines_keep_time(visit: Visit, saved: SavedGame) -> bool:
    """They do where the bot won't give the answer, so that it can't have been pasted in."""
    return Kind.of(saved).is_contest and await fair_play.can_be_secret(visit, saved.game.puzzle)


async def type_in(
    visit: Visit, saved: SavedGame, text: str, *, planned_at: int | None = None
) -> SavedGame:
    """Play a typed line, whole or not at all. `planned_at` is the revision it was written for.

    In a coached game it is played as far as its first wasted move, and `WastedMove` is raised.
    """
    try:
        if saved.status is not Status.PLAYING:
            raise HanoiError(tr("That game is over, so nothing was played."))
        if planned_at not in (None, saved.game.last.revision):
            raise IllegalMove(
                tr("The game has moved on since you opened the form, so nothing was played.")
            )
        if deed := _TYPED_DEEDS.get(text.strip(" .!\n").casefold()):
            return await do(visit, saved, deed)
        attempts = read_moves(text, saved.game.puzzle, may_infer=False).attempts
        keeps_time = len(attempts) > 1 and await typed_lines_keep_time(visit, saved)
        steps = saved.game.play(attempts, typed=True, keeps_time=keeps_time)
    except (NotationError, IllegalMove) as refusal:
        if len(text) > MAX_LINE:
            raise
        line = text.replace("\0", " ")  # which PostgreSQL can't store
        await games.set_refused_line(visit.database, saved.id, line)
        raise RefusedLine(saved, refusal) from refusal
    good, reason = await coach.first_waste(visit, saved, steps) or (len(steps), None)
    if good:
        saved = await record(visit, saved, steps[:good])
    unplayed = [step.move for step in steps[good + 1 :] if step.move]
    if unplayed or await games.refused_line(visit.database, saved.id):
        kept = " ".join(PEG_LETTERS[each.source] + PEG_LETTERS[each.target] for each in unplayed)
        await games.set_refused_line(visit.database, saved.id, kept[:MAX_LINE] or None)
    if reason:
        raise WastedMove(saved, reason, len(unplayed))
    return saved


async def do(visit: Visit, saved: SavedGame, deed: Deed, *, confirmed: bool = False) -> SavedGame:
    """Any deed but a move. Raises `Unconfirmed` if the player must be asked first."""
    game = saved.game
    if not confirmed and _needs_confirming(saved, deed):
        raise Unconfirmed(saved, deed)
    match deed:
        case Deed.UNDO:
            step = game.undo(await games.step_to_undo_to(visit.database, saved))
        case Deed.HINT:
            if not Kind.of(saved).hints:
                raise HanoiError(tr("There are no hints in this game."))
            await hint_for(visit, saved)  # first, so that a refused hint costs nothing
            step = game.hint()
        case Deed.COACH:
            if not Kind.of(saved).has_coach:
                raise HanoiError(tr("There are no hints in this game."))
            await coach.aims_of(visit, saved)
            step = game.call_the_coach()
        case Deed.RESTART if Kind.of(saved).restart_keeps_count:
            if game.last.undo_to is None:  # no move stands, so there is nothing to take back
                return saved
            step = game.restart()
        case Deed.RESTART:
            return await saved_games.start_afresh(visit, saved)
        case Deed.END:
            step = game.end()
        case _:
            raise ValueError(f"{deed} is not a control")
    return await record(visit, saved, [step])


def _needs_confirming(saved: SavedGame, deed: Deed) -> bool:
    last = saved.game.last
    if deed is Deed.HINT:
        return Kind.of(saved).is_contest and Kind.of(saved).hints and not last.hinted
    if deed is Deed.RESTART:
        return last.moves > _MOVES_WIPED_UNASKED and last.undo_to is not None
    return deed is Deed.END


async def record(visit: Visit, saved: SavedGame, steps: Sequence[Step]) -> SavedGame:
    """Add steps to a game, and its result if they end it. Raises `Stale` if it has moved on."""
    steps = [*steps[:-1], coach.with_any_offer(saved, steps[-1])]
    won = steps[-1].position == saved.game.puzzle.goal
    ends = won or steps[-1].deed is Deed.END
    if len(steps) == 1 and not ends:
        saved = await games.add_step(visit.database, saved, steps[0], visit.moment)
        _recent[saved.id] = saved
        return saved
    async with visit.database.transaction() as transaction:
        await transaction.lock(saved.contest_id or saved.user_id)
        saved = await games.add_steps(transaction, saved, steps, visit.moment)
        if not ends:
            return saved
        await games.touch(transaction, saved, visit.moment)
        status = Status.WON if won else Status.GAVE_UP
        return await saved_games.finish(transaction, saved, status, visit.now, visit.player)
