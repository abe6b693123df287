"""Share and Try it: posting a finished game in the channel, for others to play."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, board, dotted, name_of
from bot.interactions import Interaction, may_post, visit_of
from bot.languages import language_for_everyone
from bot.services.games import sharing
from bot.services.visit import Visit
from bot.shortcuts import shortcut
from cogs.play.card import rule_line
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.language.text import tr, trn
from hanoi.play.game import Status
from hanoi.play.kinds import Kind


async def post_once(interaction: Interaction, saved: SavedGame, card: Card) -> None:
    """Where the player may not post, they alone see the card, and can still share it elsewhere."""
    if may_post(interaction):
        card.language = await language_for_everyone(interaction)
        async with sharing.once(visit_of(interaction), saved):
            await replies.send(interaction, card)
        return
    card.parts.append(
        "-# " + tr("Only you can see this, as you can't send messages in this channel.")
    )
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
        saved = await sharing.game_to_pass_on(visit, self.game_id)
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
        await send_game(interaction, await sharing.try_it(visit_of(interaction), self.puzzle))


class SharedPlay(Mode, kinds=(Kind.SHARED,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Shared puzzle")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("This one is unranked.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        again = Button(tr("Try again"), TryIt(saved.game.puzzle), ButtonStyle.primary)
        return Ending([], [again, shortcut(tr("Train"), "train")], last_row=[share_button(saved)])
