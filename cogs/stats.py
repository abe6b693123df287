"""/hanoi stats."""

import discord
from discord import app_commands

from bot import replies
from bot.cards import (
    Card,
    Part,
    Picture,
    bold,
    dotted,
    name_of,
    play_time,
    rating_line,
    sprint_score,
)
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
from db.leaderboard import RACES, TRIVIA, Board, BoardEntry
from hanoi import HanoiError, Puzzle, Rules
from hanoi.contests import periods
from hanoi.contests.sprint import Run
from hanoi.language.formats import (
    count_of_moves,
)
from hanoi.language.text import tr, trn
from hanoi.pictures.chart import rating_png
from hanoi.play.kinds import TERMS, Kind
from hanoi.rules import VARIANTS


def _tallies(tallies: dict[Kind, stats.Tally]) -> list[str]:
    def line(played: str, tally: stats.Tally) -> str:
        solved = trn("{n} solved", "{n} solved", tally.solved)
        return dotted(played, solved, trn("{n} perfect", "{n} perfect", tally.perfect))

    if not tallies:
        return []
    total = stats.Tally(*map(sum, zip(*tallies.values(), strict=True)))
    kinds = [
        "-# " + line(TERMS[kind].counted(tallies[kind].played), tallies[kind])
        for kind in Kind
        if kind in tallies
    ]
    games = trn("{n} game", "{n} games", total.played)
    return [bold(line(games, total)), *(kinds if tallies.keys() != {Kind.TOWER} else [])]


def _best(best: stats.Best) -> str:
    against_par = tr("(par)") if best.moves == best.par else tr("(par {par})", par=best.par)
    title, moves = Puzzle.tower(best.discs, rules=best.rules).title, count_of_moves(best.moves)
    return dotted(title + ": " + bold(moves) + " " + against_par, play_time(best.time_ms))


def _board_line(key: str, entry: BoardEntry) -> str:
    if key == RACES:
        score = trn("Races: {n} win", "Races: {n} wins", entry.score)
    else:
        score = trn("Trivia: {n} point", "Trivia: {n} points", entry.score)
    return dotted(score, tr("rank {rank}", rank=entry.rank))


def _sprints(bests: dict[Rules, Run]) -> list[str]:
    return [
        tr(
            "Best sprint ({rules}): {score}",
            rules=rules.title,
            score=sprint_score(bests[rules].score),
        )
        for rules in VARIANTS.values()
        if rules in bests
    ]


def _training(progress: training_service.TrainingProgress) -> list[Part]:
    history, ranked = progress.history, progress.strongest_first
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
        tr(
            "Strongest: {strongest} · Weakest: {weakest}",
            strongest=ranked[0].title,
            weakest=ranked[-1].title,
        )
        if len(ranked) > 1
        else None,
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
            raise HanoiError(tr("Outside a server you can see only your own stats."))
        tallies = await stats.tallies(database, guild_id, subject.id, visit.now)
        # Dailies and training belong to no server, so others see them only where they are played.
        if not is_self and not await daily_store.membership(database, guild_id, subject.id):
            tallies = {kind: each for kind, each in tallies.items() if not TERMS[kind].everywhere}

        lines: list[Part] = [*_tallies(tallies)]
        if Kind.DAILY in tallies:
            streak = await daily_service.streak(database, subject.id, visit.now)
            lines.append(trn("Streak: {n} day", "Streak: {n} days", streak))
        for key in (RACES, TRIVIA):
            board = Board(guild_id, key, periods.ALL_TIME)
            if entry := await leaderboard_store.entry_of(database, board, subject.id):
                lines.append(_board_line(key, entry))
        lines += _sprints(await sprint_store.best_runs(database, guild_id, subject.id, visit.now))
        if Kind.TRAINING in tallies and (
            so_far := await training_service.progress_of(database, subject.id)
        ):
            lines += _training(so_far)
        if bests := await stats.bests(database, guild_id, subject.id):
            lines += ["### " + tr("Personal bests"), *map(_best, bests)]
        card = Card(
            "## " + tr("{name}'s stats", name=name_of(subject.display_name)),
            *(lines or [tr("No finished games here yet.")]),
            "-# " + tr("A perfect game is solved in par without a hint.") if lines else None,
            None
            if lines
            else [shortcut(tr("Play"), "play", leading=True), shortcut(tr("Train"), "train")],
        )
        await replies.send(interaction, card, private=private)


setup = Stats.setup
