"""Share: posts a private verdict in the channel. No moves are stored, so it copies the card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import discord
from cachetools import LRUCache

from bot import replies
from bot.actions import Action
from bot.cards import BLUE, Button, Card, Part, board, name_of
from bot.interactions import Interaction, is_forced_private, may_post
from hanoi import HanoiError, Position
from hanoi.language.text import tr, verbatim
from hanoi.notation.positions import parse_position
from hanoi.play.checking import Verdict
from hanoi.rules import CLASSIC

# Each card's id, and its button's. With these, a doubled tap posts once.
recently_shared: LRUCache[tuple[int, str], bool] = LRUCache(1000)


def share_button(verdict: Verdict, message_id: int) -> Button:
    goal = verdict.puzzle.goal.tower_peg or 0
    return Button(tr("Share"), ShareVerdict(message_id, goal, str(verdict.position)))


@dataclass(frozen=True)
class ShareVerdict(Action, name="check-share"):
    message_id: int  # of the message that was checked
    goal_peg: int
    position: str

    async def run(self, interaction: Interaction) -> None:
        if not may_post(interaction):
            raise HanoiError(
                tr("Only you can see this, as you can't send messages in this channel.")
            )
        if is_forced_private(interaction):
            raise HanoiError(tr("Only you can see this, as you lack Use External Apps here."))
        assert interaction.message
        if (key := (interaction.message.id, self.custom_id)) in recently_shared:
            raise HanoiError(tr("You have already shared this result."))
        recently_shared[key] = True
        try:
            await replies.send(interaction, self._copy_of(interaction.message, interaction))
        except Exception:
            recently_shared.pop(key, None)
            raise

    def _copy_of(self, private: discord.Message, interaction: Interaction) -> Card:
        [container] = private.components
        assert isinstance(container, discord.Container)
        place = f"{interaction.guild_id or '@me'}/{interaction.channel_id}/{self.message_id}"
        credit = tr(
            # Translators: keep the brackets, which make "these moves" a link to a message.
            "{name} had [these moves]({link}) checked.",
            name=name_of(interaction.user.display_name),
            link=verbatim(f"https://discord.com/channels/{place}"),
        )
        accent = container.accent_colour.value if container.accent_colour else BLUE
        return Card("-# " + credit, *self._parts(container.children), accent=accent, as_text=False)

    def _parts(self, components: Iterable[discord.Component]) -> Iterator[Part]:
        for each in components:
            if isinstance(each, discord.TextDisplay):
                yield verbatim(each.content)
            elif isinstance(each, discord.MediaGalleryComponent):
                discs = len(self.position)
                goal = Position.tower(discs, self.goal_peg)
                yield board(CLASSIC, parse_position(self.position, discs), goal=goal)
            elif isinstance(each, discord.ActionRow):
                yield list(self._buttons(each))

    def _buttons(self, row: discord.ActionRow) -> Iterator[Button]:
        for each in row.children:
            if isinstance(each, discord.Button) and each.custom_id != self.custom_id:
                action = Action.from_custom_id(each.custom_id or "")
                assert isinstance(action, Action)
                yield Button(verbatim(each.label or ""), action, each.style)
