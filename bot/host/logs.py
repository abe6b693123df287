"""Logging to standard error, with secrets blanked."""

import logging
from collections.abc import Sequence

import discord


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def _drop_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for every try at a gateway that is down."""
    if record.exc_info:
        record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!s:.200})", None
        record.exc_info = None
    return True


def start_logging(level: str, secrets: Sequence[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG these print whole payloads and queries, with interaction tokens and people's data.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    logging.getLogger("discord.shard").addFilter(_drop_traceback)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice
