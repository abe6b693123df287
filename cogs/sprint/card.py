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
    name_of,
    rank_mark,
    sprint_score,
    timestamp,
)
from bot.services.sprint import Miss
from cogs.play.card import Tapper, board_of, move_rows, rule_line, rule_notes, task_line
from cogs.play.reasons import why
from cogs.play.review import ShowReview
from db.games import SavedGame
from hanoi.contests.scoring import placed
from hanoi.contests.sprint import MAX_MISSES, PUZZLES, Run, Sprint

Presser = Callable[[str], Action]  # makes the action for a verb

ORDER = "-# Most solved, then fewest misses, then earliest last solve."

_MOST_NAMED = 10


def title_of(sprint: Sprint) -> str:
    return f"Sprint · {sprint.rules.title}"


def standings(sprint: Sprint, runs: list[Run], now: int) -> dict[int, str]:
    """A line for each runner, by their id, best first. Medals wait until nobody can overtake."""
    lines = {}
    for place, run in placed([run for run in runs if run.is_over(now)]):
        if place:
            mark = rank_mark(place) if now >= sprint.final_at else f"**{place:,}.**"
            lines[run.user_id] = f"{mark} {name_of(run.name)} · {sprint_score(run.score)}"
        else:
            lines[run.user_id] = f"▫️ {name_of(run.name)} · none solved"
    running = {
        run.user_id: f"⏳ {name_of(run.name)} · running" for run in runs if not run.is_over(now)
    }
    return lines | running


def shared_card(
    sprint: Sprint, runs: list[Run], now: int, press: Presser, stale_after: int | None
) -> Card:
    lines, is_open = list(standings(sprint, runs, now).values()), now < sprint.deadline
    invitation = (
        "Solve as many puzzles as you can in 3 minutes, each in the fewest moves. Any other move "
        f"is a miss, and {MAX_MISSES} misses end your run.\n{sprint.rules.in_full}"
    )
    heading = "### Final standings" if now >= sprint.final_at else "### Standings so far"
    return Card(
        f"## {title_of(sprint)}",
        invitation if is_open else f"Closed {timestamp(sprint.deadline)}.",
        *([heading, *lines[:_MOST_NAMED]] if lines else []),
        f"and {len(lines) - _MOST_NAMED:,} more" if len(lines) > _MOST_NAMED else None,
        ORDER if lines else None,
        [
            Button("Play" if is_open else "My run", press("play"), ButtonStyle.success),
            Button("Standings", press("standings")),
            Button("Again", press("again")),
        ],
        f"-# One private go each. Play starts your clock. It closes {timestamp(sprint.deadline)}."
        if is_open
        else None,
        f"-# After {timestamp(stale_after, 't')}, Standings updates this card."
        if stale_after and is_open
        else None,
        accent=BLUE if is_open else GOLD,
    )


def _tally(run: Run) -> str:
    return f"**Solved: {run.solved}** · Misses: {run.misses}"


def running_card(run: Run, saved: SavedGame, tap: Tapper) -> Card:
    """The lines above the buttons are always as many, so that those move as little as they can."""
    puzzle, last = saved.game
    news, accent = task_line(saved), BLUE
    if last.move:
        news = f"Moved {last.move}"
    elif run.played and run.last_was_miss:
        news, accent = f"❌ {' → '.join(run.last_tap)} was a miss. New puzzle:", RED
    elif run.played:
        news, accent = "✅ Solved! New puzzle:", GREEN
    return Card(
        f"### Sprint · {puzzle.title}",
        rule_line(puzzle.rules),
        news,
        board_of(saved),
        _tally(run),
        f"Moves: {last.moves} · Par: {saved.par}",
        f"Time is up {timestamp(run.ends_at)}.",
        *move_rows(saved, tap, hint=None),
        *(f"-# {note}" for note in rule_notes(saved.game)),
        "-# Once your time is up, any button shows your score.",
        accent=accent,
        reader=saved.preferences,
    )


def ended_card(
    sprint: Sprint, run: Run, best: Run | None, misses: list[Miss], press: Presser
) -> Card:
    heading = f"{MAX_MISSES} misses" if run.misses == MAX_MISSES else "Out of time"
    if run.played == PUZZLES:
        heading = "That was the last puzzle!"
    is_best = best is not None and best.sprint_id == run.sprint_id
    best_line = best and f"Personal best: {sprint_score(best.score)}"
    return Card(
        f"### {title_of(sprint)}",
        f"## {heading}",
        _tally(run),
        f"⭐ {best_line}" if is_best else best_line,
        *map(_miss_lines, misses),
        [Button(f"Review {miss.number}", ShowReview(miss.game.id)) for miss in misses],
        [
            Button("Again", press("again"), ButtonStyle.primary),
            Button("Standings", press("standings")),
        ],
        accent=GOLD if is_best else BLUE,
    )


def _miss_lines(miss: Miss) -> str:
    last = miss.game.game.last
    return f"\n**Puzzle {miss.number}, move {last.moves}** ({last.move})\nWhy: {why(miss.reason)}"
