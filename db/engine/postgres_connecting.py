"""Connecting to PostgreSQL by a URL as hosting services give it, and naming what goes wrong."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

import asyncpg

from db.engine.database import StoreError, StoreUnavailable

log = logging.getLogger(__name__)

UNREACHABLE = ("out of reach", "Check that PostgreSQL is running, and the host in DATABASE_URL.")
_REFUSED = ("refusing the bot", "Check the user, the password and the name in DATABASE_URL.")
_BUSY = ("busy", "Look for long transactions and locks in pg_stat_activity.")
_NO_TLS = (
    "failing TLS",
    "Check sslmode and sslrootcert in DATABASE_URL against the server's certificate.",
)
_STATEMENTS_KEPT = 200
# By SQLSTATE, or by its two-character class.
_FAULTS = {
    **dict.fromkeys(["08", "57"], UNREACHABLE),
    **dict.fromkeys(["28", "3D", "42501"], _REFUSED),
    **dict.fromkeys(["40", "55P03", "53300"], _BUSY),
    "25006": ("read-only", "Point DATABASE_URL at the primary server."),
    "53": ("full", "Give PostgreSQL more disk or memory."),
    "XX": ("damaged", "Load a backup into a new database with `hanoi-bot restore`."),
}
# Options for other clients, which asyncpg would pass on to the server as settings.
_NOT_FOR_ASYNCPG = (
    "channel_binding",
    "connect_timeout",
    "gssencmode",
    "keepalives",
    "pgbouncer",
    "sslsni",
    "sslcompression",
    "tcp_user_timeout",
)
# `ssl=`, as Java's and Node's clients take it. Any other value is an sslmode already.
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


@contextmanager
def faults_explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise StoreUnavailable(*_BUSY) from error
    except (OSError, asyncpg.InterfaceError) as error:
        # asyncpg raises a plain ConnectionError when a server that must offer TLS doesn't.
        is_tls = isinstance(error, ssl.SSLError) or type(error) is ConnectionError
        raise StoreUnavailable(*(_NO_TLS if is_tls else UNREACHABLE)) from error
    except asyncpg.PostgresError as error:
        state = error.sqlstate or ""
        if fault := _FAULTS.get(state) or _FAULTS.get(state[:2]):
            raise StoreUnavailable(*fault) from error
        raise


def _system_tls(options: dict[str, str]) -> ssl.SSLContext:
    """Checks the server's name and certificate against the authorities that this machine trusts."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in options:
        context.load_cert_chain(
            options["sslcert"], options.get("sslkey"), options.get("sslpassword", "")
        )
    return context


async def _is_pooled(dsn: str, seconds: int, tls: ssl.SSLContext | None) -> bool:
    """Behind a pooler, each query may get a session that lacks our prepared statements."""
    probe = await asyncpg.connect(dsn, ssl=tls, timeout=seconds, statement_cache_size=0)
    try:  # a pooler greets its clients with a process id of its own making
        return bool(probe.get_server_pid() != await probe.fetchval("SELECT pg_backend_pid()"))
    finally:
        await probe.close()


async def pool_for(url: str) -> "asyncpg.Pool[Any]":
    async def keep_session(_: object) -> None:
        """Queries leave no session state behind, so skip the round trip that clears it."""

    address, _, query = url.partition("?")
    options = dict(parse_qsl(query))
    kept = {name: value for name, value in options.items() if not name.startswith(_NOT_FOR_ASYNCPG)}
    if mode := kept.pop("ssl", "").lower():
        kept.setdefault("sslmode", _SSL_MODES.get(mode, mode))
    if options.get("channel_binding") == "require":
        log.warning("channel_binding isn't supported. sslmode=verify-full protects the login too.")
    with faults_explained():
        try:
            dsn = f"{address}?{urlencode(kept)}"
            seconds = int(options.get("connect_timeout", 0)) or 10
            # asyncpg would take "system" for the name of a file.
            tls = _system_tls(options) if options.get("sslrootcert") == "system" else None
            is_pooled = await _is_pooled(dsn, seconds, tls)
            return await asyncpg.create_pool(
                dsn,
                ssl=tls,
                min_size=1,
                max_size=8,
                timeout=seconds,
                reset=keep_session,
                statement_cache_size=0 if is_pooled else _STATEMENTS_KEPT,
            )
        except TimeoutError as error:
            raise StoreUnavailable(*UNREACHABLE) from error
        except asyncpg.UndefinedObjectError as error:
            raise StoreError(
                f"DATABASE_URL has an unknown option ({error}). Take it out."
            ) from None
        except ssl.SSLError:
            raise  # a certificate's fault is also a ValueError
        except (ValueError, FileNotFoundError):
            # The library's message can quote part of the password.
            raise StoreError(
                "DATABASE_URL is malformed, or names a TLS certificate that isn't there. Write "
                "postgresql://user:password@host:port/name, with any @ : / ? or # in the password "
                "percent-encoded. sslmode=verify-full also needs sslrootcert: a file, or system."
            ) from None
