"""Settings, from the environment and from `.env` as any editor saves it."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import unquote

from pydantic import (
    BeforeValidator,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.jobs.workers import USUAL_PROCESSES

_ENV_FILE = Path(".env")


class SetupError(Exception):
    """Something that only the host can mend. The message is one line, and says how."""


def _trimmed(value: object) -> object:
    return value.strip(" \t\r\n\"'“”‘’") if isinstance(value, str) else value


def _token(value: object) -> str:
    return str(_trimmed(value)).removeprefix("Bot ")


def _shard_list(value: object) -> object:
    if not isinstance(value, str):
        return value
    shards: set[int] = set()
    for part in re.split(r"[,\s]+", value.strip(" []\"'")):
        span = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not (numbers := span and range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise ValueError("write shard numbers like 0,1 or 0-3")
        shards.update(numbers)
    return sorted(shards)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] = SecretStr("")
    database_url: Annotated[SecretStr, BeforeValidator(_trimmed)] = SecretStr("sqlite:///hanoi.db")
    dev_guild_id: Annotated[PositiveInt | None, BeforeValidator(_trimmed)] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"],
        BeforeValidator(lambda value: str(_trimmed(value)).upper()),
    ] = "INFO"
    shard_count: Annotated[PositiveInt | None, BeforeValidator(_trimmed)] = None
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_shard_list)] = None
    health_port: Annotated[
        Annotated[int, Field(ge=1, le=65535)] | None, BeforeValidator(_trimmed)
    ] = None
    health_host: Annotated[str, BeforeValidator(_trimmed)] = "127.0.0.1"
    max_workers: Annotated[int, Field(ge=1, le=16), BeforeValidator(_trimmed)] = USUAL_PROCESSES

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT that is larger than every id in it")
        return self

    @classmethod
    def load(cls) -> Self:
        try:
            start = _ENV_FILE.read_bytes()[:2] if _ENV_FILE.is_file() else b""
            is_utf16 = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            return cls(
                _env_file=_ENV_FILE, _env_file_encoding="utf-16" if is_utf16 else "utf-8-sig"
            )
        except (OSError, UnicodeError):
            raise SetupError("Can't read .env. Save it as UTF-8, readable by this user.") from None
        except ValidationError as invalid:
            error = invalid.errors()[0]
            setting = "".join(f"{name}: ".upper() for name in error["loc"][:1])
            problem = error["msg"].removeprefix("Value error, ")
            raise SetupError(f"{setting}{problem}. Correct it in .env.") from None

    @property
    def url(self) -> str:
        return self.database_url.get_secret_value()

    def token(self) -> str:
        token = self.discord_token.get_secret_value()
        if not token and Path(".env.txt").exists():
            raise SetupError("DISCORD_TOKEN is not set. Rename .env.txt to .env.")
        if not token:
            raise SetupError(
                "DISCORD_TOKEN is not set. Copy .env.example to .env and paste in your bot's "
                "token, or try `hanoi-bot demo`, which needs none."
            )
        if not re.fullmatch("[!-~]+", token):
            raise SetupError("DISCORD_TOKEN has spaces or odd characters in it. Paste it again.")
        return token

    def secrets(self) -> list[str]:
        """What must never be logged."""
        found = re.findall(r"://[^:/]*:(.+)@|password=([^&]+)", self.url)
        passwords = [form for pair in found for each in pair for form in (each, unquote(each))]
        return [secret for secret in (self.discord_token.get_secret_value(), *passwords) if secret]
