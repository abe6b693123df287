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
from db.engine.database import StoreError
from db.engine.opening import connected, opened

pytestmark = pytest.mark.only("postgres")
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


def at_port(url, port):
    return url.replace(urlsplit(url).netloc.rpartition("@")[2], f"127.0.0.1:{port}")


@asynccontextmanager
async def listening(serve):
    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()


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
        assert all(await asyncio.gather(*(players.prefers_text(database, n) for n in range(60))))
        for _ in range(4):
            async with connected(url) as worker, worker.snapshot() as snapshot:
                batches = snapshot.batches("SELECT * FROM players WHERE user_id < :n", n=50)
                assert [len(rows) async for rows in batches] == [50]


async def test_options_meant_for_other_clients_are_accepted(url, caplog):
    options = "sslmode=prefer&channel_binding=require&connect_timeout=15&keepalives_idle=30"
    async with connected(f"{url}?{options}") as database:
        assert await database.tables() == [] and "channel_binding" in caplog.text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("colour=blue", "unknown option.*colour"),
        ("sslmode=verify-full&sslrootcert=/none", "certificate"),
    ],
)
async def test_a_wrong_option_is_named(url, options, words):
    with pytest.raises(StoreError, match=words):
        async with connected(f"{url}?{options}"):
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


async def test_the_pool_grows_although_each_handshake_is_slow(url):
    async def copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def slowly(reader, writer):
        await asyncio.sleep(1.2)
        from_server, to_server = await asyncio.open_connection(
            urlsplit(url).hostname, urlsplit(url).port
        )
        await asyncio.gather(copy(reader, to_server), copy(from_server, writer))

    async with (
        listening(slowly) as port,
        connected(at_port(url, port)) as database,
        database.snapshot(),
    ):  # which holds the only connection
        assert await database.tables() == []
