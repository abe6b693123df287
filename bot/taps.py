"""Telling a doubled tap from a second decision.

The second half of a doubled tap can land on the redrawn card, on whichever button now stands in
the same place. Only its timing gives it away.
"""

from bot.interactions import Interaction, visit_of

DOUBLED_WITHIN_MS = 2000


def is_doubled(interaction: Interaction, first_tap_at: int) -> bool:
    """Goes by Discord's timestamps, so it makes no difference how late either tap is handled."""
    return abs(visit_of(interaction).now - first_tap_at) < DOUBLED_WITHIN_MS
