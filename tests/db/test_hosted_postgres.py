"""PostgreSQL as hosting services offer it: behind a pooler, far away, and with their own URLs."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager, suppress
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import pytest

from db import players
from db.engine.database import StoreError, StoreUnavailable
from db.engine.opening import connected, opened
from tests.db.servers import ASKING_FOR_TLS, at_port, certified, listening, relay

pytestmark = pytest.mark.only("postgres")
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@asynccontextmanager
async def behind_tls(url, certificate):
    """The database behind a front that insists on TLS, with a new certificate for 127.0.0.1."""
    context = certified(certificate, "IP:127.0.0.1")

    async def serve(reader, writer):
        with suppress(OSError):
            if await reader.read(8) == ASKING_FOR_TLS:
                writer.write(b"S")
                await writer.start_tls(context)
                await relay(reader, writer, url)
        writer.close()

    async with listening(serve) as port:
        yield at_port(url, port)


@asynccontextmanager
async def pooled(url):
    parts = urlsplit(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with NamedTemporaryFile("w") as settings:
        os.fchmod(settings.fileno(), 0o644)
        settings.write(
            f"[databases]\n* = host={parts.hostname} port={parts.port} user={parts.username} "
            f"password={parts.password}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
        )
        settings.flush()
        as_user = ["-u", "nobody"] if os.getuid() == 0 else []
        with subprocess.Popen(
            [PGBOUNCER, *as_user, settings.name], stderr=subprocess.PIPE
        ) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                yield at_port(url, port)
            finally:
                pooler.kill()


@pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer is not installed")
async def test_behind_pgbouncer_in_transaction_mode(url):
    async with pooled(url) as url, opened(url) as database:
        await asyncio.gather(*(players.set_style(database, n, "text") for n in range(60)))
        stored = await asyncio.gather(*(players.preferences_of(database, n) for n in range(60)))
        assert all(each.prefers_text for each in stored)
        for _ in range(4):
            async with connected(url) as worker, worker.snapshot() as snapshot:
                batches = snapshot.batches("SELECT * FROM players WHERE user_id < :n", n=50)
                assert [len(rows) async for rows in batches] == [50]


@pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer is not installed")
async def test_behind_pgbouncer_an_unknown_option_is_named(url):
    async with pooled(url) as url:
        with pytest.raises(StoreError, match=r"unknown option.*colour") as refusal:
            async with connected(f"{url}?colour=blue"):
                pass
    assert not isinstance(refusal.value, StoreUnavailable)  # as starting again won't help


async def test_options_meant_for_other_clients_are_accepted(url):
    options = "sslmode=prefer&channel_binding=prefer&connect_timeout=15&keepalives_idle=30"
    async with connected(f"{url}?{options}") as database:
        assert await database.tables() == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("colour=blue", "unknown option.*colour"),
        ("statement_timeout=soon", "unknown option.*statement_timeout"),
        ("sslmode=verify-full&sslrootcert=/none", "certificate"),
    ],
)
async def test_a_wrong_option_is_named(url, options, words):
    with pytest.raises(StoreError, match=words):
        async with connected(f"{url}?{options}"):
            pass


@pytest.mark.parametrize("option", ["ssl=true", "ssl=1", "ssl=require"])
async def test_ssl_as_other_clients_write_it_asks_for_tls(url, tmp_path, monkeypatch, option):
    async with behind_tls(url, tmp_path / "db.crt") as secure:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "db.crt"))
        async with connected(f"{secure}?{option}") as database:
            assert await database.tables() == []
        with pytest.raises(StoreError):
            async with connected(f"{secure}?ssl=false"):
                pass


@pytest.mark.parametrize(
    "options",
    [
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system",
        "sslmode=verify-full",
        "sslmode=require&channel_binding=require",
    ],
)
async def test_the_systems_authorities_vouch_for_the_server(url, tmp_path, monkeypatch, options):
    async with behind_tls(url, tmp_path / "db.crt") as secure:
        with pytest.raises(StoreError, match="failing TLS"):
            async with connected(f"{secure}?{options}"):
                pass
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "db.crt"))
        async with connected(f"{secure}?{options}") as database:
            assert await database.tables() == []
        with pytest.raises(StoreError, match="certificate that isn't there"):
            async with connected(f"{secure}?{options}&sslcert=/none"):
                pass


@pytest.mark.parametrize("answer", [b"N", b"S"], ids=["not offered", "garbled"])
async def test_a_fault_in_tls_is_called_one(url, answer):
    async def serve(reader, writer):
        for reply in (answer, b"this is not a handshake"):
            await reader.read(8)
            writer.write(reply)
        await reader.read()
        writer.close()

    async with listening(serve) as port:
        with pytest.raises(StoreError, match="failing TLS"):
            async with connected(f"{at_port(url, port)}?sslmode=require"):
                pass


@pytest.mark.sweep
async def test_the_pool_grows_although_each_handshake_is_slow(url):
    async def slowly(reader, writer):
        await asyncio.sleep(1.2)
        await relay(reader, writer, url)

    async with (
        listening(slowly) as port,
        connected(at_port(url, port)) as database,
        database.snapshot(),
    ):  # which holds the only connection
        assert await database.tables() == []
