"""Unrated games that lead on from others: another try, a retry from a mistake, and a drill.

A drill's games have its id as their `contest_id`. A try or a retry has there the id of the game
that it goes back over, so that Next puzzle can go on from that one.
"""

from contextlib import suppress

from bot.games import fair_play, reviews, saved_games
from bot.visit import Visit
from cogs.training.rules import DRILL, PRACTICE, RETRY
from db import games
from db.engine.database import Stale, new_id
from db.games import SavedGame
from hanoi import HanoiError, Puzzle, Rules
from hanoi.coaching.drills import PUZZLES_IN_A_DRILL, Drill, deal_drills
from hanoi.coaching.themes import THEMES, Theme
from hanoi.language.text import tr
from hanoi.play.game import Status


async def try_again(visit: Visit, game_id: int) -> SavedGame:
    ended = await saved_games.own(visit, game_id)
    kind = RETRY if ended.kind == RETRY else PRACTICE
    return await _go_back_over(visit, ended, kind, ended.game.puzzle, ended.par)


async def retry(visit: Visit, game_id: int, place: int = 0) -> SavedGame:
    """From one of a game's lessons. Anyone who may see those gets a private game of their own."""
    ended = await saved_games.stored(visit, game_id)
    charted, _ = await reviews.review_to_show(visit, ended)
    if place not in range(len(charted.review.lessons)):
        raise HanoiError(tr("That game was perfect, so there is nothing to retry."))
    lesson = charted.review.lessons[place]
    rest = ended.game.puzzle.starting_at(lesson.position)
    return await _go_back_over(visit, ended, RETRY, rest, lesson.to_go)


async def following(visit: Visit, game_id: int) -> SavedGame | None:
    """What comes after a game, if it belongs with a drill or with the misses of a run."""
    origin = await origin_of(visit, await saved_games.own(visit, game_id))
    if origin.kind == DRILL:
        return await _next_in_drill(visit, origin)
    missed = await next_miss(visit, origin) if origin.status is Status.MISSED else None
    return await retry(visit, missed.id) if missed else None


async def origin_of(visit: Visit, saved: SavedGame) -> SavedGame:
    """The game that this one goes back over, or else this one."""
    return await games.load(visit.database, _origin_id(saved), visit.now) or saved


async def next_miss(visit: Visit, missed: SavedGame) -> SavedGame | None:
    """The miss that followed this one in the same run."""
    condition = """games.user_id = :user_id AND slot = :slot AND status = 'missed'
        AND opened_by > (SELECT opened_by FROM games WHERE id = :id) ORDER BY opened_by LIMIT 1"""
    return await games.first(
        visit.database, condition, visit.now, user_id=missed.user_id, slot=missed.slot, id=missed.id
    )


def place_in_drill(saved: SavedGame) -> tuple[Theme, int]:
    """Its theme, and its number counting from 1."""
    _, key, number = saved.slot.split("/")
    return THEMES[key], int(number)


async def drill_of(visit: Visit, saved: SavedGame) -> list[SavedGame]:
    """The games so far of the drill that this one is in."""
    condition = "contest_id = :id AND status <> 'replaced' ORDER BY slot"
    return await games.where(visit.database, condition, visit.now, id=saved.contest_id)


async def start_drill(visit: Visit, theme: Theme, rules: Rules) -> SavedGame:
    """Begin one, or go back to the open one if it is on the same theme and rules."""
    old = await _open_drill(visit)
    if old and (place_in_drill(old)[0], old.game.puzzle.rules) == (theme, rules):
        return await saved_games.resume(visit, old)
    return await _deal_drill(visit, new_id(), theme, rules, [])


async def _next_in_drill(visit: Visit, saved: SavedGame) -> SavedGame:
    """The next puzzle of a game's drill, or the last if that is still open or ended the drill."""
    played = await drill_of(visit, saved)
    if len(played) == PUZZLES_IN_A_DRILL or (played and played[-1].status is Status.PLAYING):
        return await saved_games.resume(visit, played[-1])
    theme, rules = place_in_drill(saved)[0], saved.game.puzzle.rules
    return await _deal_drill(visit, saved.contest_id, theme, rules, played)


async def _open_drill(visit: Visit) -> SavedGame | None:
    condition = "games.user_id = :user_id AND status = 'playing' AND kind = :kind"
    return await games.first(
        visit.database, condition, visit.now, user_id=visit.user_id, kind=DRILL
    )


async def _deal_drill(
    visit: Visit, drill_id: int, theme: Theme, rules: Rules, played: list[SavedGame]
) -> SavedGame:
    """The shortest of as many new puzzles as the drill has left, so that it starts gently."""
    old, avoid = await _open_drill(visit), [saved.game.puzzle for saved in played]
    wanted = (theme, rules, PUZZLES_IN_A_DRILL - len(played), avoid)

    async def deal() -> tuple[Puzzle, Drill]:
        shortest, *_ = await visit.workers.quick.run(visit.user_id, deal_drills, *wanted)
        avoid.append(shortest.puzzle)  # in case it is a live secret
        return shortest.puzzle, shortest

    puzzle, par, _ = await fair_play.avoiding_secrets(visit, deal)
    new = saved_games.unsaved(visit, DRILL, puzzle, par, f"{DRILL}/{theme.key}/{len(played) + 1}")
    return await _replace(visit, old, new._replace(contest_id=drill_id))


def _origin_id(saved: SavedGame) -> int:
    return saved.contest_id if saved.kind in (PRACTICE, RETRY) else saved.id


async def _go_back_over(
    visit: Visit, ended: SavedGame, kind: str, puzzle: Puzzle, par: int
) -> SavedGame:
    old = await games.open_in(visit.database, visit.user_id, PRACTICE, visit.now)
    new = saved_games.unsaved(visit, kind, puzzle, par, PRACTICE)
    new = new._replace(contest_id=_origin_id(ended))
    if old and (old.kind, old.game, old.contest_id) == (kind, new.game, new.contest_id):
        return await saved_games.resume(visit, old)
    return await _replace(visit, old, new)


async def _replace(visit: Visit, old: SavedGame | None, new: SavedGame) -> SavedGame:
    """Asking twice at the same moment gives one game."""
    with suppress(Stale):
        async with visit.database.transaction() as transaction:
            return await saved_games.replace(transaction, visit, old, new)
    if not (rival := await games.open_in(visit.database, visit.user_id, new.slot, visit.now)):
        raise Stale
    return rival
