"""A sprint's shared card, and each runner's private one."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import BLUE, GOLD, GREEN, RED, Button, Card, bold, dotted, timestamp
from bot.games.card import board_of, moved_line, rule_line, rule_notes, task_line
from bot.games.keypad import Tapper, move_rows
from bot.games.review_card import ShowReview
from bot.widgets.standings import Standing, rank_mark
from cogs.sprint import store
from cogs.sprint.rules import MAX_MISSES, PUZZLES, Run, Sprint, SprintScore
from cogs.sprint.service import Miss
from db.engine.database import Reader
from db.games import SavedGame
from hanoi.language.formats import stopwatch
from hanoi.language.text import Text, tr, trn

Presser = Callable[[str], Action]  # makes the action for a verb

ORDER = "-# " + tr("Most solved, then fewest misses, then earliest last solve.")


def title_of(sprint: Sprint) -> str:
    return dotted(tr("Sprint"), sprint.rules.title)


def sprint_score(score: SprintScore) -> Text:
    solved = trn("{n} solved", "{n} solved", score.solved)
    misses = trn("{n} miss", "{n} misses", score.misses)
    return dotted(bold(solved), misses, stopwatch(score.last_solve_ms))


async def standings(
    reader: Reader, sprint: Sprint, now: int, viewer_id: int, shown: range
) -> list[Standing]:
    """Medals wait until nobody can overtake."""
    rows = []
    for line, place, run in await store.standings(reader, sprint.id, now, shown, viewer_id):
        if not run.is_over(now):
            # Translators: this follows the name of someone whose sprint run is under way.
            mark, result = "⏳", tr("running")
        elif not run.solved:
            # Translators: this follows the name of someone who solved no puzzle of a sprint.
            mark, result = "▫️", tr("none solved")
        else:
            mark, result = (
                rank_mark(place, is_final=now >= sprint.final_at),
                sprint_score(run.score),
            )
        rows.append(Standing(run.user_id, mark, run.name, result, line not in shown))
    return rows


def shared_card(
    sprint: Sprint,
    top: list[Standing],
    runners: int,
    now: int,
    press: Presser,
    stale_at: int | None,
) -> Card:
    lines, is_open = [row.line() for row in top], now < sprint.deadline
    invitation = (
        tr(
            "Solve as many puzzles as you can in 3 minutes, each in the fewest moves. "
            "Any other move is a miss, and 3 misses end your run.",
        )
        + "\n"
        + sprint.rules.in_full
    )
    heading = (
        "### " + tr("Final standings")
        if now >= sprint.final_at
        else "### " + tr("Standings so far")
    )
    return Card(
        "## " + title_of(sprint),
        invitation if is_open else tr("Closed {when}.", when=timestamp(sprint.deadline)),
        *([heading, *lines] if lines else []),
        trn("and {n} more", "and {n} more", runners - len(lines)) if runners > len(lines) else None,
        ORDER if lines else None,
        [
            Button(tr("Play") if is_open else tr("My run"), press("play"), ButtonStyle.success),
            Button(tr("Standings"), press("standings")),
            Button(tr("Again"), press("again")),
        ],
        "-# "
        + tr(
            "One private go each. Play starts your clock. It closes {when}.",
            when=timestamp(sprint.deadline),
        )
        if is_open
        else None,
        "-# " + tr("After {when}, Standings updates this card.", when=timestamp(stale_at, "t"))
        if stale_at and is_open
        else None,
        accent=BLUE if is_open else GOLD,
    )


def _tally(run: Run) -> str:
    return tr("**Solved: {solved}** · Misses: {misses}", solved=run.solved, misses=run.misses)


def running_card(run: Run, saved: SavedGame, tap: Tapper) -> Card:
    """The lines above the buttons are always as many, so that those move as little as they can."""
    puzzle, last = saved.game
    news, accent = task_line(saved), BLUE
    if last.move:
        news = moved_line(last.move)
    elif run.played and run.last_was_miss:
        news, accent = tr("❌ {move} was a miss. New puzzle:", move=" → ".join(run.last_tap)), RED
    elif run.played:
        news, accent = tr("✅ Solved! New puzzle:"), GREEN
    return Card(
        "### " + dotted(tr("Sprint"), puzzle.title),
        rule_line(puzzle.rules),
        news,
        board_of(saved),
        _tally(run),
        tr("Moves: {moves} · Par: {par}", moves=last.moves, par=saved.par),
        tr("Time is up {when}.", when=timestamp(run.ends_at)),
        *move_rows(saved, tap, hint=None),
        *("-# " + note for note in rule_notes(saved.game)),
        "-# " + tr("Once your time is up, any button shows your score."),
        accent=accent,
        reader=saved.preferences,
    )


def ended_card(
    sprint: Sprint, run: Run, best: Run | None, misses: list[Miss], press: Presser
) -> Card:
    heading = (
        trn("{n} miss", "{n} misses", MAX_MISSES) if run.misses == MAX_MISSES else tr("Out of time")
    )
    if run.played == PUZZLES:
        heading = tr("That was the last puzzle!")
    is_best = best is not None and best.sprint_id == run.sprint_id
    best_line = best and tr("Personal best: {score}", score=sprint_score(best.score))
    return Card(
        "### " + title_of(sprint),
        "## " + heading,
        _tally(run),
        "⭐ " + best_line if best_line and is_best else best_line,
        *map(_miss_lines, misses),
        [
            Button(tr("Review {number}", number=miss.number), ShowReview(miss.game.id))
            for miss in misses
        ],
        [
            Button(tr("Again"), press("again"), ButtonStyle.primary),
            Button(tr("Standings"), press("standings")),
        ],
        accent=GOLD if is_best else BLUE,
    )


def _miss_lines(miss: Miss) -> str:
    last = miss.game.game.last
    return "\n" + tr(
        "**Puzzle {number}, move {moves}** ({move})\nWhy: {why}",
        number=miss.number,
        moves=last.moves,
        move=last.move,
        why=miss.reason.why,
    )
