"""Reads a request's body as strictly as Discord does."""

import json
import re

from tests.limits import check_request
from tests.loopback.payloads import UPLOAD_LIMIT

_MOST_FILES, _LARGEST_REQUEST = 10, 25 * 2**20
_NOT_JSON, _INVALID_FORM, _TOO_LARGE = 50109, 50035, 40005


class Refusal(Exception):
    """A request that Discord would refuse because the bot made it wrongly."""

    def __init__(self, status, code, reason):
        super().__init__(reason)
        self.status, self.code = status, code


async def read_body(request):
    """The JSON of a request that agrees with its content type and keeps Discord's limits."""
    raw, files = await request.read(), {}
    if len(raw) > _LARGEST_REQUEST:
        raise Refusal(413, _TOO_LARGE, "The request is too large")
    if request.content_type == "multipart/form-data":
        files = _form_fields(raw, request.headers["Content-Type"])
        raw = files.pop("payload_json", b"")
    elif request.content_type != "application/json":
        raise Refusal(400, _INVALID_FORM, f"The body is labelled {request.content_type}")
    try:
        body = json.loads(raw)
    except ValueError:
        raise Refusal(400, _NOT_JSON, "The body is not the JSON that it is said to be") from None
    _check_files(body, files)
    try:
        check_request(request.path, body, house_rules=False)
    except (AssertionError, KeyError) as broken:
        raise Refusal(400, _INVALID_FORM, f"A limit is broken: {broken!r:.300}") from None
    return body


def _form_fields(raw, content_type):
    """Split by hand, as aiohttp's reader would make this the slowest part of the benchmarks."""
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    _, *parts, end = (b"\r\n" + raw).split(b"\r\n--" + boundary) + [b""] * (boundary not in raw)
    if not end.startswith(b"--"):
        raise Refusal(400, _INVALID_FORM, "The body is not the form that it is said to be")
    fields = (part.partition(b"\r\n\r\n") for part in parts)
    return {re.search(rb' name="(.*?)"', head)[1].decode(): data for head, _, data in fields}


def _check_files(body, files):
    if any(len(data) > UPLOAD_LIMIT for data in files.values()):
        raise Refusal(413, _TOO_LARGE, "A file is too large")
    message = body.get("data", body) if isinstance(body, dict) else {}
    listed = [f"files[{each['id']}]" for each in message.get("attachments", [])]
    if listed != list(files) or len(files) > _MOST_FILES:
        raise Refusal(400, _INVALID_FORM, f"It lists the files {listed}, and has {list(files)}")
