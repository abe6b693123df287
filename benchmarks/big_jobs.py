"""Deletions, exports, long reviews, hostile files and backups, while thirty others play."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import filling
from benchmarks.comparison import Comparison
from benchmarks.crowd import gathered
from bot.games.review_card import Replay, ShowReview
from db import erasures
from db.engine.backups import backup
from db.engine.database import Database
from db.engine.opening import opened
from hanoi import Puzzle, solve
from hanoi.notation.listing import listing_file
from hanoi.notation.text import MAX_BYTES, MAX_MOVES
from tests.loopback.server import GUILDS

_KEEN, _MANAGER, _GONE_SERVER = 500, 501, 77


async def deletions() -> AsyncIterator[Comparison]:
    async def fill(database: Database) -> None:
        await filling.games(database, _GONE_SERVER, list(range(1000, 46_000)), steps=16)
        await filling.games(database, GUILDS[0], [_KEEN] * 2000, steps=128)
        await filling.scores(database, GUILDS[0], players=20_000, periods=20)

    async with gathered(fill=fill) as crowd:

        async def confirmed(user: int, command: str, label: str, **options: str) -> None:
            question = await crowd.discord.run(user, command, **options)
            done = await crowd.discord.press(user, question, label)
            assert done.text.startswith(("Deleted", "Emptied")), done.text

        async def erase_server() -> None:
            async with opened(crowd.url) as database:
                await erasures.begin(database, _GONE_SERVER, [erasures.WHOLE_SERVER], 2**62)
            await confirmed(_MANAGER, "data delete", "Delete everything")  # any deletion sweeps

        for work, job in {
            "Erasing a 45,000-game server": erase_server(),
            "Reset with 20,000 players": confirmed(
                _MANAGER, "admin reset", "Reset board", board="trivia"
            ),
            "Deleting 2,000 games": confirmed(_KEEN, "data delete", "Delete everything"),
        }.items():
            others = await crowd.during(job)
            yield Comparison(f"{work}: slowest move", others.slowest, 1000, "ms", 1)


async def exports() -> AsyncIterator[Comparison]:
    async def fill(database: Database) -> None:
        await filling.games(database, GUILDS[0], [_KEEN] * 2000, steps=128)
        await filling.scores(database, GUILDS[0], players=20_000, periods=40)

    async with gathered(fill=fill) as crowd:

        async def export(command: str, words: str) -> None:
            assert words in (reply := await crowd.discord.run(_KEEN, command)).text, reply.text

        idle = await crowd.idle()
        refused = await crowd.during(export("admin export", "Even compressed"))
        yield Comparison("Refusing 800,000 rows, against 3 s", refused.seconds, 3, "s")
        others = await crowd.during(export("data export", "Everything"))
        yield Comparison("Exporting 256,000 steps: others' p99", others.p99, idle.p99, "ms", 3)
        yield Comparison("The same: memory", max(others.megabytes, refused.megabytes), 200, "MB", 1)


async def reviews() -> AsyncIterator[Comparison]:
    long_games: list[int] = []

    async def fill(database: Database) -> None:
        long_games.extend(await filling.games(database, GUILDS[0], [_KEEN] * 40, steps=10_000))

    async with gathered(fill=fill) as crowd:
        discord, card = crowd.discord, await crowd.discord.run(_KEEN, "help")

        async def scramble_milliseconds() -> float:
            times = []
            for _ in range(40):
                began = time.perf_counter()
                assert (await discord.run(_MANAGER, "play", mode="scramble")).moves
                times.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.4)
            return sorted(times)[-4]

        async def press(index: int, game_id: int) -> None:
            await asyncio.sleep(index / 2)
            card.buttons[str(index)] = (ShowReview, Replay)[index % 2](game_id).custom_id
            await discord.press(_KEEN, card, str(index))

        alone = await scramble_milliseconds()
        pressing = (press(*each) for each in enumerate(long_games))
        loaded, *_ = await asyncio.gather(scramble_milliseconds(), *pressing)
    yield Comparison("Scrambles' p90 beside 10,000-step reviews", loaded, alone, "ms", 3)


def _hard_files() -> Iterator[tuple[str, int, str]]:
    """The costliest files to check: a name, the tower's discs (0 if not given), and the text."""

    def filled(piece: str) -> str:
        return piece * ((MAX_BYTES - 1) // len(piece.encode()))

    accents = MAX_BYTES // 4 - 1
    yield "stacked accents", 16, "A" + "\u0301" * accents + "\u0316" * accents
    yield "# lines", 16, "#\n" * (2 * MAX_MOVES)
    yield "- lines", 16, "-\n" * (2 * MAX_MOVES)
    yield "commas", 16, filled(",")
    yield "ABBA", 16, filled("ABBA")
    yield "one line of moves", 16, filled("AC ")
    yield "one line of sentences", 16, filled("Move disk 1 from A to C and ")
    yield "every character", 16, "".join(map(chr, range(0xE000, 0x110000)))
    yield "U+FDFA", 16, filled("\ufdfa")
    yield "the download for 16 discs", 16, listing_file(Puzzle.tower(16)).decode()
    sentence = "Step {}: Move disk {} from the peg named {} to the peg named {}.\r\n".format
    steps = enumerate(solve(Puzzle.tower(16)), 1)
    sentences = (sentence(n, m.disc, "ABC"[m.source], "ABC"[m.target]) for n, m in steps)
    yield "16 discs in long sentences", 16, "".join(sentences)
    yield "16 discs with no size given", 0, listing_file(Puzzle.tower(16)).decode()
    varied = "".join(f"{rule:b}\n" for rule in range(2001)).translate({48: "-", 49: "="})
    yield "an irregular 15 discs", 15, listing_file(Puzzle.tower(15)).decode() + varied
    pairs = ["ABC"[move.source] + "ABC"[move.target] for move in solve(Puzzle.tower(19))]
    yield "19 discs with a wasted move", 19, "\n".join([*pairs, "CA", "AC"])
    yield "19 discs with an illegal move", 19, "\n".join([*pairs[:-1], "BC"])
    numbered = (f"{m.disc} {'ABC'[m.source]} {'ABC'[m.target]}" for m in solve(Puzzle.tower(19)))
    yield "19 discs with their numbers", 19, "\n".join(numbered)
    backwards = (pair[::-1].translate(str.maketrans("ABC", "PQR")) for pair in pairs)
    yield "19 discs from a buggy program", 19, "\n".join(map(" ".join, backwards))


async def hostile() -> AsyncIterator[Comparison]:
    async with gathered() as crowd:
        await crowd.discord.run(_KEEN, "check", discs=1, file=b"AC" + b" " * 9000)
        for name, discs, text in _hard_files():
            size: dict[str, int] = {"discs": discs} if discs else {}
            before = crowd.cpu_milliseconds(workers=True)
            others = await crowd.during(
                crowd.discord.run(_KEEN, "check", file=text.encode(), **size)
            )
            spent = crowd.cpu_milliseconds(workers=True) - before
            yield Comparison(f"Checking {name}: CPU", spent, 3000, "ms", 1)
            yield Comparison("The same: memory", others.megabytes, 200, "MB", 1)


async def backups() -> AsyncIterator[Comparison]:
    with TemporaryDirectory(dir=".", prefix=".bench-") as name:
        live, ours, plain = (Path(name, file) for file in ("hanoi.db", "ours.db", "plain.db"))
        async with opened(f"sqlite:///{live}") as database:
            for _ in range(10):
                await filling.games(database, GUILDS[0], list(range(100_000)), steps=2)
        began = time.perf_counter()
        await backup(f"sqlite:///{live}", ours)
        between = time.perf_counter()
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(plain)) as target:
            source.backup(target)
        ended = time.perf_counter()
    yield Comparison("Backup of a million games", between - began, ended - between, "s", 2)
