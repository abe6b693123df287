"""Connecting to PostgreSQL by a URL as hosting services give it, and naming what goes wrong."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

import asyncpg

from db.engine.database import StoreError, StoreUnavailable
from db.engine.postgres_tls import secured

CONNECTION_LOST = (
    OSError,  # timeouts included
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # when the server's farewell reaches an idle connection
    asyncpg.PostgresConnectionError,
)
_UNREACHABLE = ("out of reach", "Check that PostgreSQL is running, and the host in DATABASE_URL.")
_REFUSED = ("refusing the bot", "Check the user, the password and the name in DATABASE_URL.")
_BUSY = ("busy", "Look for long transactions and locks in pg_stat_activity.")
_NO_TLS = (
    "failing TLS",
    "Turn TLS on at the server. Or, on a network that you trust, put sslmode=disable in "
    "DATABASE_URL, in place of its other TLS options.",
)
_STATEMENTS_KEPT = 200
# By SQLSTATE, or by its two-character class.
_FAULTS = {
    **dict.fromkeys(["08", "57"], _UNREACHABLE),
    **dict.fromkeys(["28", "3D", "42501"], _REFUSED),
    **dict.fromkeys(["40", "55P03", "53300"], _BUSY),
    "25006": ("read-only", "Point DATABASE_URL at the primary server."),
    "53": ("full", "Give PostgreSQL more disk or memory."),
    "58": ("on a disk that is failing", "Check PostgreSQL's log."),
    "XX": ("damaged", "Load a backup into a new database with `hanoi-bot restore`."),
}
# Options for other clients, which asyncpg would pass on to the server as settings.
_NOT_FOR_ASYNCPG = ("connect_timeout", "keepalives", "pgbouncer", "tcp_user_timeout")


@contextmanager
def faults_explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise StoreUnavailable(*_BUSY) from error
    except ssl.SSLCertVerificationError as error:
        raise StoreUnavailable(
            "failing TLS",
            f"Its certificate was refused ({error.verify_message}). Check the host in "
            "DATABASE_URL, or add sslrootcert=FILE with the certificate of the server's authority.",
        ) from error
    except CONNECTION_LOST as error:
        # asyncpg raises a plain ConnectionError when a server that must offer TLS doesn't.
        is_tls = isinstance(error, ssl.SSLError) or type(error) is ConnectionError
        raise StoreUnavailable(*(_NO_TLS if is_tls else _UNREACHABLE)) from error
    except asyncpg.PostgresError as error:
        state = error.sqlstate or ""
        if fault := _FAULTS.get(state) or _FAULTS.get(state[:2]):
            raise StoreUnavailable(*fault) from error
        raise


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
    with faults_explained():
        try:
            kept, tls = secured(address, kept)
            dsn = f"{address}?{urlencode(kept)}"
            seconds = int(options.get("connect_timeout", 0)) or 10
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
            raise StoreUnavailable(*_UNREACHABLE) from error
        except asyncpg.PostgresError as error:
            # PostgreSQL's codes for a setting that it can't take, and a pooler's words for one.
            if error.sqlstate in ("42704", "22023", "55P02") or "startup parameter" in str(error):
                raise StoreError(
                    f"DATABASE_URL has an unknown option ({error.message}). Take it out."
                ) from None
            raise
        except ssl.SSLError:
            raise  # a certificate's fault is also a ValueError
        except ValueError:
            # The library's message can quote part of the password.
            raise StoreError(
                "DATABASE_URL is malformed. Write postgresql://user:password@host:port/name, with "
                "any @ : / ? or # in the password percent-encoded."
            ) from None
