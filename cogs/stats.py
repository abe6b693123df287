"""/hanoi stats."""

import discord
from discord import app_commands

from bot import replies
from bot.cards import Card, Part, Picture, name_of, play_time, rating_line, sprint_score
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import private_option
from bot.services import daily as daily_service
from bot.services import training as training_service
from bot.shortcuts import shortcut
from db import daily as daily_store
from db import leaderboard as leaderboard_store
from db import sprint as sprint_store
from db import stats
from db.engine.database import NO_SERVER
from db.leaderboard import RACES, TRIVIA, Board
from hanoi import HanoiError, Puzzle, Rules
from hanoi.contests import periods
from hanoi.contests.sprint import Run
from hanoi.pictures.chart import rating_png
from hanoi.play.kinds import TERMS, Kind
from hanoi.rules import VARIANTS
from hanoi.wording import counted


def _tallies(tallies: dict[Kind, stats.Tally]) -> list[str]:
    def line(tally: stats.Tally, noun: str) -> str:
        return (
            f"{counted(tally.played, noun)} · {tally.solved:,} solved · {tally.perfect:,} perfect"
        )

    if not tallies:
        return []
    total = stats.Tally(*map(sum, zip(*tallies.values(), strict=True)))
    kinds = [f"-# {line(tallies[kind], TERMS[kind].noun)}" for kind in Kind if kind in tallies]
    return [f"**{line(total, 'game')}**", *(kinds if tallies.keys() != {Kind.TOWER} else [])]


def _best(best: stats.Best) -> str:
    against_par = "par" if best.moves == best.par else f"par {best.par:,}"
    title = Puzzle.tower(best.discs, rules=best.rules).title
    return f"{title}: **{counted(best.moves, 'move')}** ({against_par}) · {play_time(best.time_ms)}"


def _sprints(bests: dict[Rules, Run]) -> list[str]:
    return [
        f"Best sprint ({rules.title.lower()}): {sprint_score(bests[rules].score)}"
        for rules in VARIANTS.values()
        if rules in bests
    ]


def _training(progress: training_service.TrainingProgress) -> list[Part]:
    history, ranked = progress.history, progress.strongest_first
    course = (
        f"The rating went from {history[0]:,} to {history[-1]:,} in "
        f"{counted(len(history) - 1, 'puzzle')}, and was {max(history):,} at most."
    )
    return [
        "### Training",
        rating_line(progress.rating, f"won {progress.wins:,} of {progress.puzzles:,}"),
        f"Strongest: {ranked[0].title} · Weakest: {ranked[-1].title}" if len(ranked) > 1 else None,
        Picture("rating.png", lambda: rating_png(history), f"A chart. {course}", course),
    ]


class Stats(Feature):
    topic = Topic.YOU

    @app_commands.command(description="Games, rating, streak and personal bests")
    @app_commands.describe(player="Whose record in this server (yours by default)")
    @private_option
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, private: bool = False
    ) -> None:
        visit, subject = visit_of(interaction), player or interaction.user
        database, guild_id, is_self = visit.database, visit.guild_id, subject.id == visit.user_id
        if guild_id == NO_SERVER and not is_self:
            raise HanoiError("Outside a server you can see only your own stats.")
        tallies = await stats.tallies(database, guild_id, subject.id, visit.now)
        # Dailies and training belong to no server, so others see them only where they are played.
        if not is_self and not await daily_store.membership(database, guild_id, subject.id):
            tallies = {kind: each for kind, each in tallies.items() if not TERMS[kind].everywhere}

        lines: list[Part] = [*_tallies(tallies)]
        if Kind.DAILY in tallies:
            streak = await daily_service.streak(database, subject.id, visit.now)
            lines.append(f"Streak: {counted(streak, 'day')}")
        for name, label, unit in (
            (RACES, "Races", "win"),
            (TRIVIA, "Trivia", "point"),
        ):
            board = Board(guild_id, name, periods.ALL_TIME)
            if entry := await leaderboard_store.entry_of(database, board, subject.id):
                lines.append(f"{label}: {counted(entry.score, unit)} · rank {entry.rank:,}")
        lines += _sprints(await sprint_store.best_runs(database, guild_id, subject.id, visit.now))
        if Kind.TRAINING in tallies and (
            so_far := await training_service.progress_of(database, subject.id)
        ):
            lines += _training(so_far)
        if bests := await stats.bests(database, guild_id, subject.id):
            lines += ["### Personal bests", *map(_best, bests)]
        card = Card(
            f"## {name_of(subject.display_name)}'s stats",
            *(lines or ["No finished games here yet."]),
            "-# A perfect game is solved in par without a hint." if lines else None,
            None if lines else [shortcut("Play", "play", leading=True), shortcut("Train", "train")],
        )
        await replies.send(interaction, card, private=private)


setup = Stats.setup
