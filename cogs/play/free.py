"""Free games: asking before one is replaced, and the words on their cards."""

from dataclasses import dataclass
from functools import lru_cache

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, name_of
from bot.confirmation import report
from bot.interactions import Interaction, visit_of
from bot.services.games import free_games, saved_games
from bot.services.visit import Visit
from bot.shortcuts import shortcut
from cogs.play.modes import Ending, Mode
from cogs.play.sharing import share_button
from cogs.play.turns import game_card, send_game
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.language.text import tr, trn
from hanoi.play.game import Status
from hanoi.play.kinds import Counts, Kind


async def propose(
    interaction: Interaction, kind: Kind, puzzle: Puzzle, *, private: bool, agreed: int = 0
) -> None:
    """Start a game, asking first if it would replace one with moves in it other than `agreed`."""
    try:
        saved = await free_games.start(
            visit_of(interaction), kind, puzzle, private=private, agreed_to_replace=agreed
        )
    except free_games.WouldReplace as clash:
        old = clash.current
        replace = Replace(old.id, kind, puzzle, private)
        question = Card(
            trn(
                "You are {n} move into a game ({old}). Replace it with a new one ({new})?",
                "You are {n} moves into a game ({old}). Replace it with a new one ({new})?",
                old.game.last.moves,
                old=old.game.puzzle.title,
                new=puzzle.title,
            ),
            [
                Button(tr("Start new game"), replace, ButtonStyle.danger),
                Button(tr("Keep playing"), Keep()),
            ],
        )
        await replies.send(interaction, question, private=True)
        return
    if agreed:
        await report(interaction, tr("Started the new game."))
    await send_game(interaction, saved)


@dataclass(frozen=True)
class Replace(Action, name="replace"):
    game_id: int
    kind: str
    puzzle: Puzzle
    private: bool = False

    async def run(self, interaction: Interaction) -> None:
        visit, kind = visit_of(interaction), Kind(self.kind)
        current = await free_games.current(visit)
        if current and current.id != self.game_id:
            await replies.edit(interaction, await game_card(visit, current))
        else:
            await propose(interaction, kind, self.puzzle, private=self.private, agreed=self.game_id)


@dataclass(frozen=True)
class Keep(Action, name="keep"):
    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        current = await free_games.current(visit)
        news = (
            tr("Kept your game.")
            if current
            else tr("That game has ended. /hanoi play starts another.")
        )
        await report(interaction, news)
        if current:
            await send_game(interaction, await saved_games.resume(visit, current))


@dataclass(frozen=True)
class PlayNext(Action, name="next-game"):
    game_id: int
    discs: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        finished = await saved_games.own(visit, self.game_id)
        kind, puzzle = await free_games.puzzle_after(visit, finished, self.discs)
        current = await free_games.current(visit)
        if current and current.game.puzzle == puzzle:  # so that a doubled click changes nothing
            await send_game(interaction, await saved_games.resume(visit, current))
        else:
            await propose(interaction, kind, puzzle, private=finished.private)


class FreePlay(Mode, kinds=(Kind.TOWER, Kind.CUSTOM, Kind.SCRAMBLE)):
    def name(self, saved: SavedGame) -> str:
        return tr("Your scramble") if saved.kind is Kind.SCRAMBLE else tr("Your game")

    def title(self, visit: Visit, saved: SavedGame) -> str:
        return _title(visit.player.name, saved.kind, saved.game.puzzle)

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return _why_unranked(visit, saved) or tr("A hint makes this game unranked.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        puzzle = saved.game.puzzle
        if saved.status is not Status.WON:
            new_game = Button(tr("New game"), PlayNext(saved.id, puzzle.discs))
            return Ending([], [new_game], last_row=[share_button(saved)])
        larger = (discs for discs in puzzle.rules.sizes_played if discs > puzzle.discs)
        discs = next(larger, puzzle.discs)
        label = (tr("Play again"), tr("One more disc"), tr("Two more discs"))[discs - puzzle.discs]
        button = Button(label, PlayNext(saved.id, discs), ButtonStyle.primary)
        return Ending(
            await _honours(visit, saved),
            [button, shortcut(tr("Daily"), "daily"), shortcut(tr("Train"), "train")],
            last_row=[share_button(saved)],
        )


@lru_cache(maxsize=1024)  # it is the same for every move of a game
def _title(name: str, kind: Kind, puzzle: Puzzle) -> str:
    if kind is Kind.SCRAMBLE:
        return tr("{player}'s scramble · {puzzle}", player=name_of(name), puzzle=puzzle.title)
    return tr("{player}'s game · {puzzle}", player=name_of(name), puzzle=puzzle.title)


def _why_unranked(visit: Visit, saved: SavedGame) -> str | None:
    if not (rules := saved.game.puzzle.rules).has_leaderboards:
        return tr("Unranked: {rules} towers have no board.", rules=rules.title)
    if saved.terms.counts_for is not Counts.TOWER_BOARDS:
        return tr("Unranked: the boards are for whole towers from the first peg to the last.")
    if not visit.player.ranked:
        return tr("Unranked: games are ranked only in servers that have the bot.")
    return tr("Unranked: a hint was used.") if saved.game.last.hinted else None


async def _honours(visit: Visit, saved: SavedGame) -> list[str]:
    honours = await free_games.honours(visit, saved)
    lines = [tr("⭐ Personal best")] if honours.is_personal_best else []
    if reason := _why_unranked(visit, saved):
        return [*lines, "-# " + reason]
    if not honours.rank:
        return lines
    rank, players = honours.rank, honours.players
    if not honours.ranked_by_this_game:
        return [
            tr("Rank: {rank} of {players}, by an earlier game", rank=rank, players=players),
            *lines,
        ]
    return [
        tr("Rank: {rank} of {players}", rank=rank, players=players),
        *lines,
        *([tr("🏆 Server record")] if honours.rank == 1 else []),
    ]
