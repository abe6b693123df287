"""Free games: asking before one is replaced, the words on their cards, and the towers' boards."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, bold, dotted, name_of, play_time
from bot.games import saved_games
from bot.games.buttons import game_card, send_game
from bot.games.kinds import Ending, Kind
from bot.games.sharing import share_button
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.confirmation import report
from bot.widgets.shortcuts import shortcut
from bot.widgets.standings import moves_and_time
from cogs.play import service, store
from cogs.play.service import CUSTOM, SCRAMBLE, TOWER
from db.engine.database import Transaction
from db.games import SavedGame
from db.players import Player
from db.scores import BoardEntry
from hanoi import Puzzle, Rules
from hanoi.language.formats import count_of_discs, count_of_moves
from hanoi.language.text import tr, trn
from hanoi.play.game import Status, check_playable
from hanoi.rules import CLASSIC


async def propose(
    interaction: Interaction, kind: str, puzzle: Puzzle, *, private: bool, agreed: int = 0
) -> None:
    """Start a game, asking first if it would replace one with moves in it other than `agreed`."""
    try:
        saved = await service.start(
            visit_of(interaction), kind, puzzle, private=private, agreed_to_replace=agreed
        )
    except service.WouldReplace as clash:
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
        visit, kind = visit_of(interaction), self.kind
        current = await service.current(visit)
        if current and current.id != self.game_id:
            await replies.edit(interaction, await game_card(visit, current))
        else:
            await propose(interaction, kind, self.puzzle, private=self.private, agreed=self.game_id)


@dataclass(frozen=True)
class Keep(Action, name="keep"):
    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        current = await service.current(visit)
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
        kind, puzzle = await service.puzzle_after(visit, finished, self.discs)
        current = await service.current(visit)
        if current and current.game.puzzle == puzzle:  # so that a doubled click changes nothing
            await send_game(interaction, await saved_games.resume(visit, current))
        else:
            await propose(interaction, kind, puzzle, private=finished.private)


class FreeGame(Kind):
    private = False
    has_coach = True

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
            await honours(visit, saved),
            [button, shortcut(tr("Daily"), "daily"), shortcut(tr("Train"), "train")],
            last_row=[share_button(saved)],
        )


class TowerGame(FreeGame, key=TOWER):
    order, has_bests = 10, True

    def counted(self, games: int) -> str:
        return trn("{n} tower", "{n} towers", games)

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        await service.put_on_the_boards(transaction, ended, player)


class ScrambleGame(FreeGame, key=SCRAMBLE):
    order = 20

    def counted(self, games: int) -> str:
        return trn("{n} scramble", "{n} scrambles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Your scramble")


class CustomGame(FreeGame, key=CUSTOM):
    order = 30
    is_described = True

    def counted(self, games: int) -> str:
        return trn("{n} custom game", "{n} custom games", games)


class TowerBoard(Leaderboard):
    order = 10
    ranking = tr("Fewest moves, then shortest time. Several moves typed at once mean no time.")

    def __init__(self, rules: Rules) -> None:
        self.rules, self.key, self.sizes = rules, rules.key, rules.sizes_played
        self.title = tr("{rules} towers", rules=rules.title)
        self._options = f" rules:{rules.name}" if rules.name != CLASSIC.name else ""
        self._options += f" pegs:{rules.pegs}" if rules.pegs != CLASSIC.pegs else ""
        self.command = "/hanoi play" + self._options

    def heading(self, today: date) -> str:
        return tr("{rules} tower records", rules=self.rules.title)

    def sized(self, discs: int) -> tuple[str, str]:
        check_playable(self.rules, discs)
        title = dotted(self.rules.title, count_of_discs(discs))
        return title, f"/hanoi play discs:{discs}{self._options}"

    def result(self, entry: BoardEntry) -> str:
        return moves_and_time(entry.score, entry.time_ms)


def best_line(best: store.Best) -> str:
    against_par = tr("(par)") if best.moves == best.par else tr("(par {par})", par=best.par)
    title, moves = Puzzle.tower(best.discs, rules=best.rules).title, count_of_moves(best.moves)
    return dotted(title + ": " + bold(moves) + " " + against_par, play_time(best.time_ms))


@lru_cache(maxsize=1024)  # it is the same for every move of a game
def _title(name: str, kind: str, puzzle: Puzzle) -> str:
    if kind == SCRAMBLE:
        return tr("{player}'s scramble · {puzzle}", player=name_of(name), puzzle=puzzle.title)
    return tr("{player}'s game · {puzzle}", player=name_of(name), puzzle=puzzle.title)


def _why_unranked(visit: Visit, saved: SavedGame) -> str | None:
    if not (rules := saved.game.puzzle.rules).has_leaderboards:
        return tr("Unranked: {rules} towers have no board.", rules=rules.title)
    if not Kind.of(saved).has_bests:
        return tr("Unranked: the boards are for whole towers from the first peg to the last.")
    if not visit.player.ranked:
        return tr("Unranked: games are ranked only in servers that have the bot.")
    if saved.game.last.coached:
        return tr("Unranked: the coach was on.")
    return tr("Unranked: a hint was used.") if saved.game.last.hinted else None


async def honours(visit: Visit, saved: SavedGame) -> list[str]:
    honours = await service.honours(visit, saved)
    lines: list[str] = [tr("⭐ Personal best")] if honours.is_personal_best else []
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
