"""Servers on loopback that stand in front of PostgreSQL, or in its place."""

import asyncio
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

ASKING_FOR_TLS = bytes.fromhex("0000000804d2162f")


def at_port(url, port):
    return url.replace(urlsplit(url).netloc.rpartition("@")[2], f"127.0.0.1:{port}")


@asynccontextmanager
async def listening(serve):
    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()


async def relay(reader, writer, url, answer=lambda data: data):
    """Passes a client on to PostgreSQL, and back whatever `answer` makes of the server's bytes."""

    async def copy(source, target, change):
        with suppress(OSError):
            while data := await source.read(65536):
                target.write(change(data))
        target.close()

    server = urlsplit(url)
    from_server, to_server = await asyncio.open_connection(server.hostname, server.port)
    await asyncio.gather(copy(reader, to_server, bytes), copy(from_server, writer, answer))


def certified(certificate, name, authority=None):
    """Writes a new certificate for a name such as `DNS:db`, and returns a server's context."""
    key = certificate.with_suffix(".key")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    names = ["-subj", f"/CN={certificate.stem}", "-addext", f"subjectAltName={name}"]
    files = ["-keyout", key, "-out", certificate]
    if authority:
        files += ["-CA", authority, "-CAkey", authority.with_suffix(".key")]
    make += " -addext keyUsage=digitalSignature,keyCertSign"
    subprocess.run([*make.split(), *names, *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


def message(kind, body):
    return kind + (len(body) + 4).to_bytes(4) + body


def error_message(severity, state):
    return message(b"E", f"S{severity}\0V{severity}\0C{state}\0Mfrom a test\0\0".encode())
