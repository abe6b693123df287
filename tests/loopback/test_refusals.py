"""The mock must refuse what Discord would, or the tests that use it prove little."""

import json

import aiohttp
import pytest

from tests.limits import COMPONENTS_V2, FILE, TEXT
from tests.loopback.payloads import UPLOAD_LIMIT
from tests.loopback.server import Loopback

JSON = {"Content-Type": "application/json"}


def message(*components, **more):
    fields = {"flags": COMPONENTS_V2, "components": components, "allowed_mentions": {}}
    return json.dumps(fields | more)


def text(length):
    return {"type": TEXT, "content": "x" * length}


WITH_A_FILE = message(
    {"type": FILE, "file": {"url": "attachment://a.txt"}},
    attachments=[{"id": 0, "filename": "a.txt"}],
)


def form(size):
    data = aiohttp.FormData({"payload_json": WITH_A_FILE}, quote_fields=False)
    data.add_field("files[0]", b"x" * size, filename="a.txt")
    return data


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        (lambda: message(text(4000)), JSON, None),
        (lambda: form(10), {}, None),
        (lambda: form(10), JSON, 50109),
        (lambda: message(text(1)), {"Content-Type": "multipart/form-data; boundary=b0b"}, 50035),
        (lambda: message(text(1)), {"Content-Type": "text/plain"}, 50035),
        (lambda: message(text(4001)), JSON, 50035),
        (lambda: message(*[text(1)] * 41), JSON, 50035),
        (lambda: message(text(1), nonce="n" * 26), JSON, 50035),
        (lambda: WITH_A_FILE, JSON, 50035),
        (lambda: form(UPLOAD_LIMIT + 1), {}, 40005),
    ],
)
async def test_a_body_must_match_its_type_and_keep_the_limits(body, headers, code):
    async with Loopback().serving() as discord:
        url = f"http://127.0.0.1:{discord.port}/api/channels/1/messages"
        async with aiohttp.request("POST", url, data=body(), headers=headers) as response:
            assert (await response.json()).get("code") == code
    assert (len(discord.refused), len(discord.history)) == ((1, 0) if code else (0, 1))
