"""The `hanoi-bot` command.

Imports wait until a subcommand needs them, so that `--help` is quick and `run` works without the
simulator installed.
"""

import argparse
import asyncio
import io
import re
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from bot.host.signals import stop_event


def _channel_id(text: str) -> int:
    """From the id itself, the channel's mention, or its link."""
    found = re.fullmatch(r"(?:<?#|https://\S+/channels/\w+/)?([1-9][0-9]{0,18})>?/?", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(
            "give the channel's id or link: right-click it in Discord, and choose Copy Link"
        )
    return int(found[1])


def _user_id(text: str) -> int:
    """From the id itself, or the person's mention."""
    found = re.fullmatch(r"(?:<@!?)?([1-9][0-9]{0,18})>?", text.strip())
    if not found or int(found[1]) >= 2**63:
        raise argparse.ArgumentTypeError(
            "give the person's id: with Developer Mode on, right-click them and Copy User ID"
        )
    return int(found[1])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("hanoi-bot", description="A Tower of Hanoi bot for Discord.")
    parser.add_argument("--version", action="version", version=version("hanoi-bot"))
    commands = parser.add_subparsers(dest="subcommand", required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN")
    demo = commands.add_parser("demo", help="try the bot on a simulated Discord, with no token")
    demo.add_argument("command", nargs="*", help='print the reply to one, like "/hanoi solve 4"')
    demo.add_argument(
        "--language", default="en-US", help="everyone's Discord language, such as de or pt-BR"
    )
    doctor = commands.add_parser("doctor", help="check the settings, the database and the token")
    doctor.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also send a few cards to this channel, edit one, and delete them",
    )
    forget = commands.add_parser("forget", help="delete everything stored about one person")
    forget.add_argument("user_id", type=_user_id, metavar="USER_ID")
    for name, purpose, replaced in (
        ("backup", "copy the database to a SQLite file, even while the bot runs", "FILE"),
        ("restore", "load a backup into the database", "the data that is there"),
    ):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("file", type=Path, metavar="FILE")
        command.add_argument("--overwrite", action="store_true", help=f"replace {replaced}")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # some Windows consoles have no arrows

    from bot.host.settings import SetupError
    from db.engine.database import StoreError, StoreUnavailable
    from hanoi import HanoiError

    # Unwinds as Ctrl-C does, so that a backup that is cut off leaves no stray copy.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        asyncio.run(_dispatch(arguments))
    except (SetupError, StoreError, HanoiError) as problem:
        print(problem, file=sys.stderr)
        # As in sysexits.h, so that a supervisor can tell whether starting again might help.
        sys.exit(75 if isinstance(problem, StoreUnavailable) else 78)
    except KeyboardInterrupt:
        sys.exit(130)


async def _dispatch(arguments: argparse.Namespace) -> None:
    from bot.host import doctor, run
    from bot.host.logs import start_logging
    from bot.host.settings import Settings
    from db.engine import backups

    if arguments.subcommand == "demo":
        start_logging("ERROR")  # the simulator warns about a client of its own
        await _demo(" ".join(arguments.command), arguments.language)
    elif arguments.subcommand == "doctor":
        start_logging("CRITICAL")
        if not await doctor.examine(arguments.channel):
            sys.exit(1)
    else:
        settings = Settings.load()
        start_logging(settings.log_level, settings.secrets())
        if arguments.subcommand == "run":
            await run.run(settings)
        elif arguments.subcommand == "forget":
            from bot.host.forget import forget

            print(await forget(settings.url, arguments.user_id))
        elif arguments.subcommand == "backup":
            await backups.backup(settings.url, arguments.file, overwrite=arguments.overwrite)
            print(f"Backed up to {arguments.file}.")
        else:
            aside = await backups.restore(
                settings.url, arguments.file, overwrite=arguments.overwrite
            )
            kept = f" The damaged database is kept as {aside}." if aside else ""
            print(f"Restored from {arguments.file}.{kept}")


async def _demo(command: str, language: str) -> None:
    from bot.host.settings import SetupError
    from hanoi.language.catalogues import LANGUAGES

    try:
        from bot.demo import browser, terminal
    except ModuleNotFoundError:
        raise SetupError('The demo needs its extra: pip install ".[demo]"') from None
    offered = {each.lower(): each for each in LANGUAGES}
    if (asked := language.lower().replace("_", "-")) not in offered:
        raise SetupError(f"The demo speaks {', '.join(LANGUAGES)}, not {language}.")
    language = offered[asked]
    if command:
        print(await terminal.reply_to(command, language))
    else:
        await browser.serve(stop_event(), language)
