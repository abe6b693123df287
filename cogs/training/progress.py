"""How a player is getting on: their section of /hanoi stats, summaries, and the ratings board."""

from bot.cards import Part, Picture, bold, dotted
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from cogs.training import service
from cogs.training.buttons import drill_button
from cogs.training.rating import Rating
from cogs.training.rules import RATING, ThemeRecord, theme_records
from cogs.training.store import Stretch
from db.scores import BoardEntry
from hanoi.language.text import joined, tr, trn
from hanoi.periods import DAY, Span
from hanoi.pictures.chart import rating_png

_FEWEST_TO_JUDGE_BY = 3  # rated puzzles on a theme
_LOSSES_OF_A_WEAKNESS = 2  # one may be a slip of the finger


class RatingBoard(Leaderboard):
    key, order, span = RATING, 40, Span.ALL_TIME
    title, command = tr("Ratings"), "/hanoi train"
    ranking = tr("Settled ratings of those who have trained in the last 30 days.")
    stands_for = 30 * DAY

    def result(self, entry: BoardEntry) -> str:
        return bold(joined("", [entry.score]))

    async def note(self, visit: Visit) -> str | None:
        if not (left := await service.puzzles_until_settled(visit.database, visit.user_id)):
            return None
        return trn(
            "You join this board after about {n} more puzzle in `/hanoi train`.",
            "You join this board after about {n} more puzzles in `/hanoi train`.",
            left,
        )


def rating_line(rating: Rating, aside: str) -> str:
    line = tr("**Rating: {points}** ({aside})", points=rating.points, aside=aside)
    return dotted(line, tr("provisional")) if rating.is_provisional else line


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


def summary(stretch: Stretch, *, with_drill: bool) -> list[Part]:
    puzzles = stretch.puzzles
    line = trn(
        "**Your last {n} puzzle:** won {wins}, rating {change}",
        "**Your last {n} puzzles:** won {wins}, rating {change}",
        len(puzzles),
        wins=sum(bool(past.won) for past in puzzles),
        change=signed(stretch.change),
    )
    records = theme_records(puzzles)
    # A theme that `stats` would call weak comes before one that was only lost once.
    for theme, _, _, rules in sorted(records, key=lambda each: not _is_a_weakness(each)):
        if rules:
            advice = tr("Theme to work on: {theme}", theme=theme.name)
            return [line, advice, [drill_button(theme, rules)] if with_drill else None]
    return [line]


def _is_a_weakness(record: ThemeRecord) -> bool:
    losses = record.puzzles - record.wins
    return record.puzzles >= _FEWEST_TO_JUDGE_BY and losses >= _LOSSES_OF_A_WEAKNESS


def _theme_parts(records: list[ThemeRecord]) -> list[Part]:
    if not (judged := [each for each in records if each.puzzles >= _FEWEST_TO_JUDGE_BY]):
        return []
    lines = [
        "-# " + dotted(theme.name, tr("won {wins} of {puzzles}", wins=wins, puzzles=puzzles))
        for theme, wins, puzzles, _ in judged
    ]
    theme, _, _, rules = judged[0]
    if not (rules and _is_a_weakness(judged[0])):
        return [*lines]
    return [
        tr("Weakest theme: **{theme}**", theme=theme.name),
        *lines,
        [drill_button(theme, rules)],
    ]


def stats_parts(progress: service.TrainingProgress) -> list[Part]:
    history = progress.history
    course = trn(
        "The rating went from {first} to {last} in {n} puzzle, and was {most} at most.",
        "The rating went from {first} to {last} in {n} puzzles, and was {most} at most.",
        len(history) - 1,
        first=history[0],
        last=history[-1],
        most=max(history),
    )
    return [
        "### " + tr("Training"),
        rating_line(
            progress.rating,
            tr("won {wins} of {puzzles}", wins=progress.wins, puzzles=progress.puzzles),
        ),
        Picture(
            "rating.png",
            lambda: rating_png(history),
            tr("A chart.") + " " + course,
            course,
        ),
        "-# "
        + trn(
            "The rating over the last {n} puzzle.",
            "The rating over the last {n} puzzles.",
            len(history) - 1,
        ),
        *_theme_parts(progress.themes),
    ]
