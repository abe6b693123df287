"""The gateway and the HTTP API, and people to send interactions through them."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from itertools import count

from aiohttp import WSMsgType, web

from tests.limits import BUTTON, TEXT, walk
from tests.loopback import payloads

TOKEN = "loopback.token.that-must-never-be-logged"
GUILDS = (2 << 22, 3 << 22)  # of two shards, the first is on shard 0 and the second on shard 1
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_DEFERRALS = (5, 6)


def _json(body, status=200):
    # discord.py parses only this exact content type, with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Reply:
    def __init__(self, message):
        self.message = message
        parts = list(walk(message["components"]))
        self.text = "\n".join(part["content"] for part in parts if part["type"] == TEXT)
        self.moves = [
            part["label"] for part in parts if "→" in part.get("label", "") and not part["disabled"]
        ]
        self.buttons = {
            part["label"]: part["custom_id"] for part in parts if part["type"] == BUTTON
        }


class Loopback:
    def __init__(self):
        self.port = None
        self.commands, self.syncs, self.logins = [], 0, 0
        self.failures = {}  # the statuses with which to refuse the next requests, by handler
        self.sockets = {}  # by server
        self.resumes = self.identifies = 0
        self.guilds, self.application, self.retry_after = GUILDS, payloads.application(), 0.05
        self.refusal = None  # of every login: a close code, or "invalid session"
        self.server_commands = {}
        self.posts = []  # each one's channel and time
        self.history = []  # the posts themselves
        self.answers_posts = True
        self._serials = count(1)
        self._waiting = {}
        self._acknowledged = {}
        self._files = {}
        self._sessions = {}

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._failing], client_max_size=30 * 2**20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._login),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.route("*", "/api/applications/{id}/commands", self._commands),
                web.route(
                    "*", "/api/applications/{id}/guilds/{guild}/commands", self._own_commands
                ),
                web.post("/api/channels/{id}/messages", self._post),
                web.get("/api/channels/{id}/messages", self._history),
                web.delete("/api/channels/{id}/messages/{message}", self._delete),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self._late_answer),
                web.delete("/api/webhooks/{id}/{token}/messages/@original", self._delete),
                web.post("/api/webhooks/{id}/{token}", self._late_answer),
            ]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def run(self, user_id, command, guild_id=GUILDS[0], **options):
        data = {"id": "1", "name": "hanoi", "type": 1, "resolved": {"attachments": {}}}
        typed = [self._option(name, value, data["resolved"]) for name, value in options.items()]
        *group, name = command.split()
        data["options"] = [{"name": name, "type": 1, "options": typed}]
        if group:
            data["options"] = [{"name": group[0], "type": 2, "options": data["options"]}]
        if self.server_commands.get(guild_id):
            data["guild_id"] = str(guild_id)
        return await self._interact(2, guild_id, user_id, data)

    async def daily(self, user_id, guild_id=GUILDS[0]):
        """Today's daily, past the rules if they are shown first."""
        card = await self.run(user_id, "daily", guild_id)
        return await self.press(user_id, card, "Play", guild_id) if "Play" in card.buttons else card

    async def press(self, user_id, card, label, guild_id=GUILDS[0]):
        data = {"custom_id": card.buttons[label], "component_type": BUTTON}
        return await self._interact(3, guild_id, user_id, data, message=card.message)

    def _option(self, name, value, resolved):
        if not isinstance(value, bytes):
            return {"name": name, "type": 4 if isinstance(value, int) else 3, "value": value}
        file_id = str(len(value))
        self._files[file_id] = value
        url = f"http://127.0.0.1:{self.port}/files/{file_id}"
        file = {"id": file_id, "filename": "moves.txt", "size": len(value)}
        resolved["attachments"][file_id] = {**file, "url": url, "proxy_url": url}
        return {"name": name, "type": 11, "value": file_id}

    async def _interact(self, kind, guild_id, user_id, data, **extra):
        if guild_id not in self.sockets:
            raise ConnectionError("No bot is connected for that server")
        payload = payloads.interaction(next(self._serials), kind, guild_id, user_id, data) | extra
        answer = asyncio.get_running_loop().create_future()
        self._waiting[payload["token"]] = answer, guild_id
        sent_at = time.perf_counter()
        try:
            await self._dispatch(self.sockets[guild_id], "INTERACTION_CREATE", payload)
            reply = await answer
            reply.acknowledged_after = self._acknowledged.pop(payload["token"]) - sent_at
            return reply
        finally:
            del self._waiting[payload["token"]]

    async def _dispatch(self, socket, event, payload):
        await socket.send_json(
            {"op": _DISPATCH, "t": event, "s": next(self._serials), "d": payload}
        )

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        guilds = []
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == _HEARTBEAT:
                await socket.send_json({"op": _ACK})
            elif packet["op"] == _IDENTIFY and self.refusal:
                self.identifies += 1
                if isinstance(self.refusal, int):
                    await socket.close(code=self.refusal)
                else:
                    await socket.send_json({"op": _INVALID, "d": False})
            elif packet["op"] == _IDENTIFY:
                guilds = await self._identify(socket, *packet["d"].get("shard", (0, 1)))
            elif packet["op"] == _RESUME:
                guilds = self._sessions[packet["d"]["session_id"]]
                self.resumes += 1
                await self._dispatch(socket, "RESUMED", {})
            self.sockets |= dict.fromkeys(guilds, socket)
        self.sockets = {guild: each for guild, each in self.sockets.items() if each is not socket}
        return socket

    async def _identify(self, socket, shard, shards):
        session = str(next(self._serials))
        guilds = self._sessions[session] = [g for g in self.guilds if (g >> 22) % shards == shard]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session,
            "resume_gateway_url": self._address,
            "shard": [shard, shards],
        }
        await self._dispatch(socket, "READY", ready)
        for guild in guilds:
            await self._dispatch(socket, "GUILD_CREATE", payloads.guild(guild))
        return guilds

    @property
    def _address(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _failing(self, request, handler):
        if statuses := self.failures.get(request.match_info.handler.__name__.lstrip("_")):
            response = _json(
                {"code": 0, "message": "Injected", "retry_after": self.retry_after}, statuses.pop()
            )
            response.headers["Via"] = "loopback"  # or discord.py takes a 429 for a ban
            return response
        return await handler(request)

    async def _login(self, request):
        self.logins += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return _json(payloads.user(payloads.BOT_ID))

    async def _application(self, request):
        return _json(self.application)

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self._address, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            if not {4} & {each["type"] for each in self.commands} <= {
                each["type"] for each in await request.json()
            }:
                return _json({"code": 50240, "message": "Keep the entry point"}, 400)
            self.syncs += 1
            ids = {"id": "1", "application_id": str(payloads.BOT_ID), "version": "1"}
            self.commands = [command | ids for command in await request.json()]
        return _json(self.commands)

    async def _own_commands(self, request):
        guild_id = int(request.match_info["guild"])
        if request.method == "PUT":
            self.server_commands[guild_id] = await request.json()
        return _json(self.server_commands.get(guild_id, []))

    async def _post(self, request):
        self.posts.append((int(request.match_info["id"]), time.perf_counter()))
        message = payloads.message(next(self._serials), GUILDS[0], await request.json())
        self.history.append(message)
        if not self.answers_posts:
            await asyncio.Event().wait()
        return _json(message)

    async def _history(self, request):
        return _json(self.history)

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _callback(self, request):
        body = await self._body(request)
        self._acknowledged[request.match_info["token"]] = time.perf_counter()
        response = {"interaction": {"id": request.match_info["id"], "type": body["type"]}}
        if body["type"] not in _DEFERRALS:
            message = self._answer(request, body["data"])
            response["resource"] = {"type": body["type"], "message": message}
        return _json(response)

    async def _late_answer(self, request):
        return _json(self._answer(request, await self._body(request)))

    async def _delete(self, request):
        return web.Response(status=204)

    def _answer(self, request, sent):
        answer, guild_id = self._waiting.get(request.match_info["token"], (None, GUILDS[0]))
        message = payloads.message(next(self._serials), guild_id, sent)
        if answer and not answer.done() and "components" in sent:
            answer.set_result(Reply(message))
        return message

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        # The first part of the form is the JSON. Parsing it all would slow the benchmarks' load.
        form = await request.read()
        start = form.index(b"\r\n\r\n") + 4
        return json.loads(form[start : form.index(b"\r\n--", start)])
