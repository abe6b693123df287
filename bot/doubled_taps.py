"""A finger that taps twice must do one thing, even when its first tap replaces the card.

The second tap then lands on whichever button has taken that place, and only its timing gives it
away. The times are Discord's, so it doesn't matter how late either tap is handled.
"""

from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from cachetools import LRUCache
from discord import ComponentType

from bot.actions import Action
from bot.interactions import Interaction, on_private_card

TIME_TO_READ = timedelta(milliseconds=700)
# No redrawn card reaches a finger sooner. Two taps on the old one are each feature's to settle.
_QUICKEST_REDRAW = timedelta(milliseconds=50)


class _Tap(NamedTuple):
    at: datetime
    series: Hashable


class DoubledTaps:
    """Remembers each person's last tap on each card."""

    def __init__(self) -> None:
        self._last: LRUCache[tuple[int, int], _Tap] = LRUCache(10_000)

    def is_doubled(self, interaction: Interaction, action: Action) -> bool:
        """Call this once for each interaction, in the order in which they arrive."""
        data: Any = interaction.data
        if not interaction.message or data.get("component_type") != ComponentType.button.value:
            return False
        key, series = (interaction.message.id, interaction.user.id), action.series
        if (last := self._last.get(key)) and not (series and series == last.series):
            # A slow answer may arrive just as the finger comes down again. A public card's
            # time of editing is no guide to that, as other people change it too.
            redrawn_at = interaction.message.edited_at if on_private_card(interaction) else None
            has_been_redrawn = interaction.created_at - last.at >= _QUICKEST_REDRAW
            seen_for = interaction.created_at - max(last.at, redrawn_at or last.at)
            if has_been_redrawn and seen_for < TIME_TO_READ:
                return True
        self._last[key] = _Tap(interaction.created_at, series)
        return False
