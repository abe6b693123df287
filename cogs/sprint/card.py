"""A sprint's shared card, and each runner's private one."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import (
    BLUE,
    GOLD,
    GREEN,
    RED,
    Button,
    Card,
    bold,
    dotted,
    name_of,
    rank_mark,
    sprint_score,
    timestamp,
)
from bot.services.sprint import Miss
from cogs.play.card import Tapper, board_of, move_rows, moved_line, rule_line, rule_notes, task_line
from cogs.play.reasons import why
from cogs.play.review import ShowReview
from db.games import SavedGame
from hanoi.contests.scoring import placed
from hanoi.contests.sprint import MAX_MISSES, PUZZLES, Run, Sprint
from hanoi.language.text import joined, tr, trn

Presser = Callable[[str], Action]  # makes the action for a verb

ORDER = "-# " + tr("Most solved, then fewest misses, then earliest last solve.")

_MOST_NAMED = 10


def title_of(sprint: Sprint) -> str:
    return dotted(tr("Sprint"), sprint.rules.title)


def standings(sprint: Sprint, runs: list[Run], now: int) -> dict[int, str]:
    """A line for each runner, by their id, best first. Medals wait until nobody can overtake."""
    lines = {}
    for place, run in placed([run for run in runs if run.is_over(now)]):
        if place:
            mark = rank_mark(place) if now >= sprint.final_at else bold(joined("", [place, "."]))
            lines[run.user_id] = dotted(mark + " " + name_of(run.name), sprint_score(run.score))
        else:
            lines[run.user_id] = tr("▫️ {name} · none solved", name=name_of(run.name))
    running = {
        run.user_id: tr("⏳ {name} · running", name=name_of(run.name))
        for run in runs
        if not run.is_over(now)
    }
    return lines | running


def shared_card(
    sprint: Sprint, runs: list[Run], now: int, press: Presser, stale_after: int | None
) -> Card:
    lines, is_open = list(standings(sprint, runs, now).values()), now < sprint.deadline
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
        *([heading, *lines[:_MOST_NAMED]] if lines else []),
        trn("and {n} more", "and {n} more", len(lines) - _MOST_NAMED)
        if len(lines) > _MOST_NAMED
        else None,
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
        "-# " + tr("After {when}, Standings updates this card.", when=timestamp(stale_after, "t"))
        if stale_after and is_open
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
        why=why(miss.reason),
    )
