import logging
from pathlib import Path

import pytest

from bot.host.logs import RedactingFormatter
from bot.host.settings import Settings, SetupError


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return Settings.load()

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line",
    ["=a.b-c", '="a.b-c"  ', "='a.b-c'", " = a.b-c \t", "=“a.b-c”", "=Bot a.b-c", "=a.b-c # mine"],
)
def test_env_as_editors_save_it(load, encoding, line):
    settings = load(f"DISCORD_TOKEN{line}\r\nLOG_LEVEL=debug \r\nDEV_GUILD_ID=\r\n", encoding)
    assert (settings.token(), settings.log_level, settings.dev_guild_id) == ("a.b-c", "DEBUG", None)


def test_the_example_holds_the_defaults_and_names_every_setting(load):
    example = (Path(__file__).parents[3] / ".env.example").read_text()
    assert all(f"{name.upper()}=" in example for name in Settings.model_fields)
    defaults = load("")
    assert load(example) == defaults and defaults.url == "sqlite:///hanoi.db"


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    assert load("DISCORD_TOKEN=inner").token() == "outer"


@pytest.mark.parametrize("typed", ["0,1,2", "0, 1, 2", "0 1 2", "0-2", "[2,1,0]"])
def test_shard_ids(load, typed):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == [0, 1, 2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("SHARD_IDS=0", "needs a SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "larger than every id"),
        ("SHARD_COUNT=2\nSHARD_IDS=one", "SHARD_IDS: write shard numbers"),
        ("DEV_GUILD_ID=my server", "DEV_GUILD_ID"),
        ("MAX_WORKERS=0", "MAX_WORKERS.*greater than or equal to 1"),
        ("LOG_LEVEL=loud", "LOG_LEVEL.*'DEBUG'"),
        ("DISCORD_TOKEN=a b", "Paste it again"),
    ],
)
def test_a_mistake_names_its_setting(load, text, words):
    with pytest.raises(SetupError, match=words):
        load(text).token()


def test_secrets_are_blanked_in_messages_and_tracebacks(load):
    settings = load("DISCORD_TOKEN=t0ken\nDATABASE_URL=postgresql://bot:p%40ss@db/hanoi")
    error = OSError("p@ss")
    record = logging.makeLogRecord(
        {"msg": f"t0ken {settings.url}", "exc_info": (OSError, error, None)}
    )
    line = RedactingFormatter(settings.secrets()).format(record)
    assert line.endswith("[hidden] postgresql://bot:[hidden]@db/hanoi\nOSError: [hidden]")
