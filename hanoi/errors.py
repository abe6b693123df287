"""Errors whose text is written for the player."""


class HanoiError(Exception):
    """A request that can't be met. The message says why, as plain text."""


class NotationError(HanoiError):
    """Text that can't be read, or can be read in more than one way."""


class IllegalMove(HanoiError):
    """A well-formed move that the rules forbid."""


class OverLimit(HanoiError):
    """A size or a combination that isn't offered."""
