"""Free games: starting one, replacing one, and how a win counts."""

from contextlib import suppress
from dataclasses import dataclass

from discord import ButtonStyle

from bot import clock, replies
from bot.actions import Action
from bot.cards import Button, Card, name_of
from bot.confirmation import report
from bot.interactions import Interaction, moment_of, player_of
from bot.solving import Spoiler, guard_contests, solution_of
from cogs.play.modes import Ending, Mode
from cogs.play.ownership import own_game
from cogs.play.turns import game_card, send_game
from db import games, play, scores, stats
from db.games import Kind, SavedGame, Status
from hanoi import Puzzle, Rules, periods
from hanoi.game import check_playable
from hanoi.scrambles import scramble
from hanoi.wording import counted

_REDEALS = 5


async def current_game(interaction: Interaction) -> SavedGame | None:
    player, database = player_of(interaction), interaction.client.database
    return await games.free_game(database, player.guild_id, player.user_id, clock.now())


async def resume(interaction: Interaction, saved: SavedGame) -> None:
    await play.resume(interaction.client.database, saved, moment_of(interaction))
    await send_game(interaction, saved)


async def deal_scramble(interaction: Interaction, rules: Rules, discs: int) -> Puzzle:
    """A scramble that doesn't happen to be one of the player's contests."""
    check_playable(rules, discs)

    async def deal() -> Puzzle:
        dealing = interaction.client.workers.quick.submit(scramble, rules, discs)
        puzzle = await replies.in_time(interaction, dealing)
        await guard_contests(interaction, puzzle)
        return puzzle

    for _ in range(_REDEALS):
        with suppress(Spoiler):
            return await deal()
    return await deal()


async def propose(interaction: Interaction, kind: Kind, puzzle: Puzzle, agreed: int = 0) -> None:
    """Start a game, asking first if it would replace one with moves in it other than `agreed`."""
    private = await guard_contests(interaction, puzzle)
    par = (await solution_of(interaction, puzzle)).length
    current = await current_game(interaction)
    if current and current.game.last.moves and current.id != agreed:
        await replies.send(interaction, _question(current, kind, puzzle), private=True)
        return
    player, moment = player_of(interaction), moment_of(interaction)
    saved = await play.start(
        interaction.client.database, player, moment, kind, puzzle, par, current
    )
    if agreed:
        await report(interaction, "Started the new game.")
    await replies.send(interaction, await game_card(interaction, saved), private=private)


def _question(current: SavedGame, kind: Kind, puzzle: Puzzle) -> Card:
    return Card(
        f"You are {counted(current.game.last.moves, 'move')} into a game "
        f"({current.game.puzzle.title}). Replace it with a new one ({puzzle.title})?",
        [
            Button("Start new game", Replace(current.id, kind, puzzle), ButtonStyle.danger),
            Button("Keep playing", Keep()),
        ],
    )


@dataclass(frozen=True)
class Replace(Action, name="replace"):
    game_id: int
    kind: str
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        current = await current_game(interaction)
        if current and current.id != self.game_id:
            await replies.edit(interaction, await game_card(interaction, current))
        else:
            await propose(interaction, Kind(self.kind), self.puzzle, agreed=self.game_id)


@dataclass(frozen=True)
class Keep(Action, name="keep"):
    async def run(self, interaction: Interaction) -> None:
        current = await current_game(interaction)
        news = "Kept your game." if current else "That game has ended. /hanoi play starts another."
        await report(interaction, news)
        if current:
            await resume(interaction, current)


@dataclass(frozen=True)
class PlayNext(Action, name="next-game"):
    game_id: int
    discs: int

    async def run(self, interaction: Interaction) -> None:
        finished = await own_game(interaction, self.game_id)
        rules = finished.game.puzzle.rules
        kind = Kind.SCRAMBLE if finished.kind is Kind.SCRAMBLE else Kind.TOWER
        current = await current_game(interaction)
        tower = Puzzle.tower(self.discs, rules=rules)
        if current and (current.kind, current.game.puzzle.title) == (kind, tower.title):
            await resume(interaction, current)  # so that a doubled click changes nothing
        elif kind is Kind.SCRAMBLE:
            await propose(interaction, kind, await deal_scramble(interaction, rules, self.discs))
        else:
            await propose(interaction, kind, tower)


class FreePlay(Mode, kinds=(Kind.TOWER, Kind.CUSTOM, Kind.SCRAMBLE)):
    def title(self, interaction: Interaction, saved: SavedGame) -> str:
        game = "scramble" if saved.kind is Kind.SCRAMBLE else "game"
        return f"{name_of(interaction.user.display_name)}'s {game} · {saved.game.puzzle.title}"

    def footnote(self, interaction: Interaction, saved: SavedGame) -> str:
        return _why_unranked(interaction, saved) or "A hint makes this game unranked."

    async def ending(self, interaction: Interaction, saved: SavedGame) -> Ending:
        puzzle = saved.game.puzzle
        if saved.status is not Status.WON:
            return Ending([], [Button("New game", PlayNext(saved.id, puzzle.discs))])
        discs = min(puzzle.discs + 1, puzzle.rules.max_played)
        label = "One more disc" if discs > puzzle.discs else "Play again"
        button = Button(label, PlayNext(saved.id, discs), ButtonStyle.primary)
        return Ending(await _honours(interaction, saved), [button])


def _why_unranked(interaction: Interaction, saved: SavedGame) -> str | None:
    if saved.kind is not Kind.TOWER:
        return "Unranked: the boards are for whole towers from the first peg to the last."
    if not player_of(interaction).ranked:
        return "Unranked: games are ranked only in servers that have the bot."
    return "Unranked: a hint was used." if saved.game.last.hinted else None


async def _honours(interaction: Interaction, saved: SavedGame) -> list[str]:
    database, puzzle = interaction.client.database, saved.game.puzzle
    bests = await stats.bests(database, saved.guild_id, saved.user_id)
    lines = ["⭐ Personal best"] if any(best.game_id == saved.id for best in bests) else []
    if reason := _why_unranked(interaction, saved):
        return [*lines, f"-# {reason}"]
    name = scores.tower_board(puzzle.rules, puzzle.discs)
    board = scores.Board(saved.guild_id, name, periods.ALL_TIME)
    if not (entry := await scores.entry_of(database, board, saved.user_id)):
        return lines
    by_this_game = (entry.achieved_at, entry.score) == (saved.ended_at, saved.game.last.moves)
    if by_this_game and (await scores.page(database, board, 0, 1))[0].user_id == saved.user_id:
        lines.append("🏆 Server record")
    rank = f"Rank: {entry.rank:,} of {await scores.size(database, board):,}"
    return [rank if by_this_game else f"{rank}, by an earlier game", *lines]
