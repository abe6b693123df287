"""Which servers are given the password. Each is the test's own, and asks for it in clear text."""

import os
import socket
import ssl
from contextlib import suppress

import pytest

from db.engine.database import StoreError
from db.engine.opening import connected
from tests.db.servers import ASKING_FOR_TLS, certified, error_message, listening, message

FAR = "db.example.invalid"
VERIFIED = {"right name"}
VOUCHED_FOR = {"right name", "wrong name"}
ENCRYPTED = {*VOUCHED_FOR, "self-signed"}
ANY = {*ENCRYPTED, "no TLS"}


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Each kind of server's context, and the certificate of the test's authority."""
    folder = tmp_path_factory.mktemp("certificates")
    certified(authority := folder / "authority.crt", "DNS:authority.invalid")
    contexts = {
        "right name": certified(folder / "right.crt", f"DNS:{FAR}", authority),
        "wrong name": certified(folder / "wrong.crt", "DNS:other.example.invalid", authority),
        "self-signed": certified(folder / "self.crt", f"DNS:{FAR}"),
        "no TLS": None,
    }
    return contexts, authority


@pytest.fixture(autouse=True)
def _on_a_machine_of_its_own(monkeypatch, tmp_path, certificates):
    """Every name leads to loopback, and the machine trusts only the test's authority."""
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: resolve("127.0.0.1", *rest))
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates[1]))


async def log_in(context, place):
    """Returns whether the server learnt the password, and what the host is told."""
    heard = []

    async def serve(reader, writer):
        with suppress(OSError, EOFError):
            if (start := await reader.readexactly(8)) == ASKING_FOR_TLS:
                writer.write(b"S" if context else b"N")
                if context:
                    await writer.start_tls(context)
                start = await reader.readexactly(8)
            await reader.readexactly(int.from_bytes(start[:4]) - 8)
            writer.write(message(b"R", (3).to_bytes(4)))
            heard.append(await reader.read(100))
            writer.write(error_message("FATAL", "28P01"))
        writer.close()

    async with listening(serve) as port:
        with pytest.raises(StoreError) as refusal:
            async with connected(f"postgresql://ann:hunter2@{place.replace('PORT', str(port))}"):
                pass
    assert "hunter2" not in str(refusal.value)
    return b"hunter2" in b"".join(heard), str(refusal.value)


async def given_the_password(certificates, place):
    contexts, _ = certificates
    return {kind for kind in contexts if (await log_in(contexts[kind], place))[0]}


@pytest.mark.parametrize(
    ("options", "servers"),
    [
        ("", ENCRYPTED),
        ("pgbouncer=true&connect_timeout=15", ENCRYPTED),
        ("channel_binding=prefer", ENCRYPTED),
        ("sslmode=require", ENCRYPTED),
        ("ssl=require", ENCRYPTED),
        ("ssl=false&sslmode=require", ENCRYPTED),
        ("sslmode=prefer", ANY),
        ("sslmode=disable", ANY),
        ("ssl=false", ANY),
        ("sslmode=verify-full", VERIFIED),
        ("sslmode=verify-ca", VERIFIED),
        ("sslrootcert=system", VERIFIED),
        ("sslmode=verify-ca&sslrootcert=system", VERIFIED),
        ("ssl=true", VERIFIED),
        ("ssl=1", VERIFIED),
        ("ssl=True&sslmode=require", VERIFIED),
        ("channel_binding=require", VERIFIED),
        ("sslmode=require&channel_binding=require", VERIFIED),
        ("sslmode=disable&channel_binding=require", VERIFIED),
        ("gssencmode=require", VERIFIED),
        ("service=mine", VERIFIED),
        ("sslmode=verify-full&sslcrl=TRUSTED", set()),  # which holds no list of revocations
    ],
)
async def test_a_url_gets_the_protection_that_it_asks_for(certificates, options, servers):
    options = options.replace("TRUSTED", str(certificates[1]))
    assert await given_the_password(certificates, f"{FAR}:PORT/db?{options}") == servers


@pytest.mark.parametrize(
    ("options", "servers"),
    [
        ("sslmode=verify-ca", VOUCHED_FOR),
        ("sslmode=require", VOUCHED_FOR),
        ("sslmode=verify-full", VERIFIED),
        ("channel_binding=require", VERIFIED),
        ("ssl=true", VERIFIED),
    ],
)
@pytest.mark.parametrize("named", ["in the URL", "by PGSSLROOTCERT", "by its usual place"])
async def test_a_private_authority(certificates, monkeypatch, tmp_path, options, servers, named):
    monkeypatch.delenv("SSL_CERT_FILE")
    if named == "in the URL":
        options += f"&sslrootcert={certificates[1]}"
    elif named == "by PGSSLROOTCERT":
        monkeypatch.setenv("PGSSLROOTCERT", str(certificates[1]))
    else:
        (tmp_path / ".postgresql").mkdir()
        (tmp_path / ".postgresql/root.crt").symlink_to(certificates[1])
    assert await given_the_password(certificates, f"{FAR}:PORT/db?{options}") == servers


@pytest.mark.parametrize(
    ("place", "environment", "servers"),
    [
        ("localhost:PORT/db", {}, ANY),
        ("127.0.0.1:PORT/db", {}, ANY),
        ("/db?host=localhost&port=PORT", {}, ANY),
        ("localhost:PORT/db?sslrootcert=TRUSTED", {}, VOUCHED_FOR),
        (f"localhost:PORT,{FAR}:PORT/db", {}, ENCRYPTED),
        ("localhost.example.invalid:PORT/db", {}, ENCRYPTED),
        (f"/db?host={FAR}&port=PORT", {}, ENCRYPTED),
        ("/db?port=PORT", {"PGHOST": FAR}, ENCRYPTED),
        (f"{FAR}:PORT/db", {"PGHOST": "localhost"}, ENCRYPTED),
        (f"{FAR}:PORT/db", {"PGSSLMODE": "verify-full"}, VERIFIED),
        (f"{FAR}:PORT/db", {"PGCHANNELBINDING": "require"}, VERIFIED),
    ],
)
async def test_with_no_sslmode_only_this_machine_gets_plain_text(
    certificates, monkeypatch, place, environment, servers
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    place = place.replace("TRUSTED", str(certificates[1]))
    assert await given_the_password(certificates, place) == servers


@pytest.mark.parametrize(
    ("server", "options", "words"),
    [
        ("no TLS", "", "sslmode=disable"),
        ("self-signed", "ssl=true", "sslrootcert=FILE"),
        ("wrong name", "sslmode=verify-full", "mismatch"),
        ("self-signed", "sslmode=verify", "sslmode must be one of"),
        ("self-signed", "channel_binding=required", "channel_binding must be one of"),
        ("self-signed", "sslMode=verify-full", "unknown option (sslMode)"),
        ("self-signed", "require_auth=scram-sha-256", "unknown option (require_auth)"),
        ("self-signed", "sslrootcert=/none", "sslrootcert names a certificate that isn't there"),
    ],
)
async def test_a_refusal_says_what_to_do(certificates, server, options, words):
    was_given, told = await log_in(certificates[0][server], f"{FAR}:PORT/db?{options}")
    assert not was_given and words in told


async def test_the_oldest_version_of_tls_that_the_url_allows(certificates, monkeypatch):
    old = certificates[0]["right name"]
    monkeypatch.setattr(old, "maximum_version", ssl.TLSVersion.TLSv1_2)
    for version, is_given in (("TLSv1.2", True), ("TLSv1.3", False)):
        place = f"{FAR}:PORT/db?ssl=true&ssl_min_protocol_version={version}"
        assert (await log_in(old, place))[0] == is_given


async def test_a_socket_that_is_not_there_is_out_of_reach(tmp_path):
    assert "out of reach" in (await log_in(None, f"/db?host={tmp_path}"))[1]
