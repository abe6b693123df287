"""Share and Try it: posting a finished game in the channel, for others to play."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, board, name_of
from bot.interactions import Interaction, may_post, visit_of
from bot.services.games import sharing
from bot.services.visit import Visit
from bot.shortcuts import shortcut
from cogs.play.card import rule_line
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.play.game import Status
from hanoi.play.kinds import Kind
from hanoi.wording import counted


async def post_once(interaction: Interaction, saved: SavedGame, card: Card) -> None:
    """Where the player may not post, they alone see the card, and can still share it elsewhere."""
    if may_post(interaction):
        async with sharing.once(visit_of(interaction), saved):
            await replies.send(interaction, card)
        return
    card.parts.append("-# Only you can see this, as you can't send messages in this channel.")
    await replies.send(interaction, card, private=True)


def share_button(saved: SavedGame) -> Button:
    return Button("Share", SharePuzzle(saved.id))


def outcome_line(player: str, saved: SavedGame) -> str:
    name, moves = name_of(player), counted(saved.game.last.moves, "move")
    if saved.status is not Status.WON:
        return f"{name} stopped after **{moves}**."
    if saved.game.last.hinted:
        return f"{name} solved it in **{moves}**, with a hint."
    return f"{name} solved it in **{moves}**."


@dataclass(frozen=True)
class SharePuzzle(Action, name="share-puzzle"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await sharing.game_to_pass_on(visit, self.game_id)
        puzzle = saved.game.puzzle
        card = Card(
            f"### A puzzle to try · {puzzle.title}",
            rule_line(puzzle.rules),
            board(puzzle.rules, puzzle.start, goal=puzzle.goal),
            outcome_line(visit.player.name, saved),
            f"Par: {saved.par:,}, the fewest moves that it can take.",
            [Button("Try it", TryIt(puzzle), ButtonStyle.success)],
            "-# It opens privately and is unranked. Your other games stay as they are.",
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
        return "Shared puzzle"

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return "This one is unranked."

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        again = Button("Try again", TryIt(saved.game.puzzle), ButtonStyle.primary)
        return Ending([], [again, shortcut("Train", "train")], share=share_button(saved))
