"""Files to upload: written a piece at a time, and compressed if that is what it takes to fit."""

import csv
import gzip
import io
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from hanoi import OverLimit
from hanoi.language.formats import (
    file_size,
)
from hanoi.language.text import tr

# After this many rows, a file is refused if it is heading this far over the limit.
_ROWS_TO_JUDGE_BY = 5000
_BENEFIT_OF_DOUBT = 1.25


class File(NamedTuple):
    name: str
    data: bytes


class Packer:
    """Builds a file both plain and compressed, and raises `OverLimit` once neither can fit."""

    def __init__(self, name: str, max_bytes: int, rows: int = 0) -> None:
        self._name, self._max_bytes, self._rows = name, max_bytes, rows
        self._plain, self._packed = bytearray(), io.BytesIO()
        self._gzip = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6)
        self._rows_written = 0

    def write(self, text: str, rows: int = 0) -> None:
        data = text.encode()
        if len(self._plain) <= self._max_bytes:
            self._plain += data
        self._gzip.write(data)
        self._rows_written += rows
        if self._rows_written >= _ROWS_TO_JUDGE_BY:
            expected = self._packed.tell() * max(1, self._rows / self._rows_written)
            if expected > self._max_bytes * _BENEFIT_OF_DOUBT:
                raise self._too_large(round(expected))

    def write_csv(self, rows: list[Iterable[object]]) -> None:
        text = io.StringIO()
        if not self._plain:
            text.write("\ufeff")  # makes Excel read it as UTF-8
        csv.writer(text).writerows(rows)
        self.write(text.getvalue(), len(rows))

    def file(self) -> File:
        self._gzip.close()
        if len(self._plain) <= self._max_bytes:
            return File(self._name, bytes(self._plain))
        if self._packed.tell() > self._max_bytes:
            raise self._too_large(self._packed.tell())
        return File(f"{self._name}.gz", self._packed.getvalue())

    def _too_large(self, size: int) -> OverLimit:
        return OverLimit(
            tr(
                "The file would be about {size} even compressed, and the upload limit here "
                "is {limit}. Ask whoever hosts the bot for a copy.",
                size=file_size(size),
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
