"""Spaces out logins, because Discord resets a token after 1,000 in a day."""

import time
from collections.abc import Callable

_HEALTHY_SECONDS = 600
_LONGEST_SECONDS = 900  # about 100 logins a day


class Backoff:
    """Each wait is twice the last, until a session has stayed up for a while."""

    def __init__(
        self, first: int, shards: int = 1, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._first = self._next = first
        self._longest = _LONGEST_SECONDS * max(1, shards // 5)  # the 1,000 are for all shards
        self._clock = clock
        self._connected_at: float | None = None
        self._not_before: float | None = None

    def connected(self) -> None:
        self._connected_at = self._clock()

    def next_wait(self) -> int:
        self._reset_if_it_stayed_up()
        wait, self._next = self._next, min(2 * self._next, self._longest)
        return wait

    def seconds_until_login(self) -> float:
        """What is left of the wait that the last login began."""
        self._reset_if_it_stayed_up()
        return 0 if self._not_before is None else max(0, self._not_before - self._clock())

    def logging_in(self) -> None:
        self._not_before = self._clock() + self.next_wait()

    def _reset_if_it_stayed_up(self) -> None:
        since, self._connected_at = self._connected_at, None
        if since is not None and self._clock() - since >= _HEALTHY_SECONDS:
            self._next, self._not_before = self._first, None
