"""Files that people attach. Discord sends only their address, and a cog downloads them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from hanoi import HanoiError
from hanoi.language.text import tr

# Gets the bytes at an address, or raises `FileDidNotArrive`.
Downloader = Callable[[str], Awaitable[bytes]]


class Upload(NamedTuple):
    url: str
    size: int


class FileDidNotArrive(HanoiError):
    def __init__(self) -> None:
        super().__init__(
            tr(
                "Your file didn't arrive from Discord, so nothing was checked or handed in. "
                "Please attach it again."
            )
        )
