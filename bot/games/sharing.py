"""Share and Try it: posting a finished game in the channel, for others to play."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, board, dotted, name_of
from bot.games import saved_games
from bot.games.buttons import send_game
from bot.games.card import rule_line
from bot.games.kinds import Ending, Kind
from bot.games.solutions import solution_for
from bot.interactions import (
    Interaction,
    is_forced_private,
    language_for_everyone,
    may_post,
    visit_of,
)
from bot.jobs.memo import Locks
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from db import games
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.language.text import tr, trn
from hanoi.play.game import Status

_posting = Locks()


async def post_once(interaction: Interaction, saved: SavedGame, card: Card) -> None:
    """A result counts as shared only once others see it, so a failure leaves it unshared."""
    if not may_post(interaction):
        why_not = tr("Only you can see this, as you can't send messages in this channel.")
    elif is_forced_private(interaction):
        why_not = tr("Only you can see this, as you lack Use External Apps here.")
    else:
        database = interaction.client.database
        card.language = await language_for_everyone(interaction)
        async with _posting[saved.id]:
            if await games.is_shared(database, saved.id):
                raise HanoiError(tr("You have already shared this result."))
            await replies.send(interaction, card)
            await games.note_shared(database, saved.id)
        return
    card.parts.append("-# " + why_not)
    await replies.send(interaction, card, private=True)


def share_button(saved: SavedGame) -> Button:
    return Button(tr("Share"), SharePuzzle(saved.id))


def outcome_line(player: str, saved: SavedGame) -> str:
    name, moves = name_of(player), saved.game.last.moves
    if saved.status is not Status.WON:
        return trn(
            "{name} stopped after **{n} move**.",
            "{name} stopped after **{n} moves**.",
            moves,
            name=name,
        )
    if saved.game.last.coached:
        return trn(
            "{name} solved it in **{n} move**, with the coach.",
            "{name} solved it in **{n} moves**, with the coach.",
            moves,
            name=name,
        )
    if saved.game.last.hinted:
        return trn(
            "{name} solved it in **{n} move**, with a hint.",
            "{name} solved it in **{n} moves**, with a hint.",
            moves,
            name=name,
        )
    return trn(
        "{name} solved it in **{n} move**.", "{name} solved it in **{n} moves**.", moves, name=name
    )


@dataclass(frozen=True)
class SharePuzzle(Action, name="share-puzzle"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.own(visit, self.game_id)
        puzzle = saved.game.puzzle
        card = Card(
            "### " + dotted(tr("A puzzle to try"), puzzle.title),
            rule_line(puzzle.rules),
            board(puzzle.rules, puzzle.start, goal=puzzle.goal),
            "-# " + tr("🏁 marks the goal."),
            outcome_line(visit.player.name, saved),
            tr("Par: {par}, the fewest moves that it can take.", par=saved.par),
            [Button(tr("Try it"), TryIt(puzzle), ButtonStyle.success)],
            "-# " + tr("It opens privately and is unranked. Your other games stay as they are."),
            accent=GREEN if saved.status is Status.WON else GREY,
            as_text=False,  # the card is for everyone, whatever style its sharer reads in
        )
        await post_once(interaction, saved, card)


@dataclass(frozen=True)
class TryIt(Action, name="try-it"):
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        visit, puzzle = visit_of(interaction), self.puzzle
        par = (await solution_for(visit, puzzle, is_own=True)).length
        slot = f"shared/{puzzle.rules.key}/{puzzle.start}/{puzzle.goal}"  # so it ends no other game
        new = saved_games.unsaved(visit, SharedGame.key, puzzle, par, slot)
        await send_game(interaction, await saved_games.begin_or_resume(visit, new))


class SharedGame(Kind, key="shared"):
    order = 140
    everywhere = True

    def counted(self, games: int) -> str:
        return trn("{n} shared puzzle", "{n} shared puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Shared puzzle")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        again = Button(tr("Try again"), TryIt(saved.game.puzzle), ButtonStyle.primary)
        return Ending([], [again, shortcut(tr("Train"), "train")], last_row=[share_button(saved)])
