"""Files: those that the bot writes, compressed if need be, and those that people attach."""

import csv
import gzip
import io
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from hanoi import HanoiError, OverLimit
from hanoi.language.formats import (
    file_size,
)
from hanoi.language.text import tr


class File(NamedTuple):
    name: str
    data: bytes


class Packer:
    """Builds a file both plain and compressed, and raises `OverLimit` once neither can fit."""

    def __init__(self, name: str, max_bytes: int) -> None:
        self._name, self._max_bytes = name, max_bytes
        self._plain, self._packed = bytearray(), io.BytesIO()
        self._gzip = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6)

    def write(self, text: str) -> None:
        data = text.encode()
        if len(self._plain) <= self._max_bytes:
            self._plain += data
        self._gzip.write(data)
        self._check_fits()

    def write_csv(self, rows: list[Iterable[object]]) -> None:
        text = io.StringIO()
        if not self._plain:
            text.write("\ufeff")  # makes Excel read it as UTF-8
        csv.writer(text).writerows(rows)
        self.write(text.getvalue())

    def file(self) -> File:
        self._gzip.close()
        self._check_fits()
        if len(self._plain) <= self._max_bytes:
            return File(self._name, bytes(self._plain))
        return File(f"{self._name}.gz", self._packed.getvalue())

    def _check_fits(self) -> None:
        if min(len(self._plain), self._packed.tell()) > self._max_bytes:
            raise OverLimit(
                tr(
                    "Even compressed, the file would be over the upload limit here, which is "
                    "{limit}. "
                    "Ask whoever hosts the bot for a copy.",
                    limit=file_size(self._max_bytes),
                )
            )


def inert(text: str | None) -> str:
    """Text for a CSV cell that no spreadsheet will run as a formula, even if it splits at `;`."""
    text = "".join(character for character in text or "" if character >= " ")
    return ";".join(
        f"'{part}"
        if unicodedata.normalize("NFKC", part).lstrip(' "').startswith(tuple("=+-@"))
        else part
        for part in text.split(";")
    )


def iso_time(instant: int) -> str:
    return datetime.fromtimestamp(instant // 1000, UTC).isoformat()


class Upload(NamedTuple):
    url: str
    size: int


class FileDidNotArrive(HanoiError):
    def __init__(self, is_missing: bool = False) -> None:
        """`is_missing` means that Discord answered, and said that it has no such file."""
        super().__init__(
            tr(
                "Your file didn't arrive from Discord, so nothing was checked or handed in. "
                "Please attach it again."
            )
        )
        self.is_missing = is_missing
