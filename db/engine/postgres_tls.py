"""How a connection to PostgreSQL is protected: never less than its URL asks.

Clients have several ways to ask. Each is turned into an sslmode, and the strictest one applies.
"""

import os
import ssl
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import unquote, urlsplit

from db.engine.database import StoreError

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # weakest first
_ON_OR_OFF = {"true": "verify-full", "1": "verify-full", "false": "disable", "0": "disable"}
# asyncpg can't bind a login to its channel, or use Kerberos's encryption. Both keep out an
# impostor, so verifying the server takes their place.
_VERIFIED_IF_REQUIRED = {"require": "verify-full", "prefer": "", "disable": ""}
_MODE_BY_VALUE = {
    "sslmode": {mode: mode for mode in _MODES},
    "ssl": {mode: mode for mode in _MODES} | _ON_OR_OFF,  # as Java's and Node's clients take it
    "channel_binding": _VERIFIED_IF_REQUIRED,
    "gssencmode": _VERIFIED_IF_REQUIRED,
}
_FILES = ("sslrootcert", "sslcrl", "sslcert", "sslkey")
_PASSED_ON = (
    *_FILES,
    *("sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
)
_DROPPED = (*_MODE_BY_VALUE, "sslsni", "sslcompression")


def secured(address: str, options: dict[str, str]) -> tuple[dict[str, str], ssl.SSLContext | None]:
    """A URL's options as asyncpg must be given them, and a context if it can't make its own."""
    for name in options.keys() - {*_PASSED_ON, *_DROPPED}:
        # The server would refuse it too, but only after it had been sent the password.
        if name.lower().startswith(("ssl", "require", "channel")):
            raise StoreError(f"DATABASE_URL has an unknown option ({name}). Use sslmode instead.")
    asked = _from_environment() | options
    kept = {name: value for name, value in options.items() if name not in _DROPPED}
    mode = kept["sslmode"] = _mode(address, asked)
    for name in _FILES if mode != "disable" else ():
        if asked.get(name, "system") != "system" and not os.access(asked[name], os.R_OK):
            raise StoreError(f"In DATABASE_URL, {name} names a certificate that isn't there.")
    authority = asked.get("sslrootcert") or _usual_authority()
    return kept, _system_tls(asked) if mode.startswith("verify") and authority == "system" else None


def _from_environment() -> dict[str, str]:
    """The defaults that PostgreSQL's own clients take, such as PGSSLMODE for sslmode."""
    names = ("host", "sslmode", "channel_binding", "gssencmode", *_PASSED_ON)
    found = {name: os.getenv(f"PG{name.replace('_', '').upper()}") for name in names}
    return {name: value for name, value in found.items() if value}


def _usual_authority() -> str:
    file = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 (there may be no home)
    return str(file) if os.access(file, os.R_OK) else "system"


def _mode(address: str, asked: dict[str, str]) -> str:
    modes = []
    for name in asked.keys() & _MODE_BY_VALUE.keys():
        known, value = _MODE_BY_VALUE[name], asked[name].lower().replace("_", "-")
        if value not in known:
            raise StoreError(f"In DATABASE_URL, {name} must be one of: {', '.join(known)}.")
        modes += [known[value]] if known[value] else []
    if asked.get("sslrootcert") == "system":
        return "verify-full"  # anyone can get those authorities to vouch for some name
    if modes:
        return max(modes, key=_MODES.index)
    if "service" in asked:
        return "verify-full"  # as much as the service's file, which isn't read here, could ask
    hosts = urlsplit(address).netloc.split("@", 1)[-1] or asked.get("host", "localhost")
    is_local = all(_is_this_machine(unquote(host)) for host in hosts.split(","))
    return "prefer" if is_local and "sslrootcert" not in asked else "require"


def _is_this_machine(host: str) -> bool:
    name = urlsplit(f"//{host}").hostname or ""
    try:
        return host.startswith("/") or name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def _system_tls(asked: dict[str, str]) -> ssl.SSLContext:
    """Checks the server's name and certificate against the authorities that this machine trusts."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if asked.get("ssl_min_protocol_version") == "TLSv1.3":  # 1.2 is the least already
        context.minimum_version = ssl.TLSVersion.TLSv1_3
    if "sslcrl" in asked:
        context.load_verify_locations(asked["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if "sslcert" in asked:
        context.load_cert_chain(asked["sslcert"], asked.get("sslkey"), asked.get("sslpassword", ""))
    return context
