"""The HTTP API. It refuses what Discord documents that it would, and notes each refusal."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.bodies import Refusal, read_body
from tests.loopback.gateway import GUILDS, Gateway

TOKEN = "loopback.token.that-must-never-be-logged"
_NEW_MESSAGE, _THINKING, _UPDATE, _SUGGESTIONS, _FORM = 4, 5, 7, 8, 9


def json_response(body, status=200):
    # discord.py parses only this exact content type, with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Exchange:
    """An interaction that has been sent to the bot."""

    def __init__(self, guild_id, clicked):
        self.guild_id = guild_id
        self.original = clicked  # the message that its token calls @original
        self.acknowledged_at = None
        self.answer = asyncio.get_running_loop().create_future()  # its first card or form

    def show(self, shown):
        if not self.answer.done():
            self.answer.set_result(shown)


class Api(Gateway):
    def __init__(self):
        super().__init__()
        self.application, self.logins = payloads.application(), 0
        self.commands, self.server_commands, self.syncs = [], {}, 0
        # How to fail the next requests to each handler, from the end of its list: with a status,
        # with a status and an error code, or, for None, not at all.
        self.failures = {}
        self.retry_after, self.is_limit_global = 0.05, False
        self.refused = []  # why, for each request that the bot made wrongly
        self.messages = {}  # by id, as they now stand
        self.edits = []  # the route and the body of each edit that named its message
        self.posts = []  # each one's channel and time
        self.history = []  # the posts themselves
        self.answers_posts = True
        self._exchanges = {}  # by token
        self._files = {}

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
                web.patch("/api/channels/{id}/messages/{message}", self._edit),
                web.delete("/api/channels/{id}/messages/{message}", self._delete),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self._late_answer),
                web.patch("/api/webhooks/{id}/{token}/messages/{message}", self._edit),
                web.delete("/api/webhooks/{id}/{token}/messages/{message}", self._delete),
                web.post("/api/webhooks/{id}/{token}", self._follow_up),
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

    @web.middleware
    async def _failing(self, request, handler):
        planned = self.failures.get(request.match_info.handler.__name__.lstrip("_"))
        if planned and (failure := planned.pop()):
            status, code = failure if isinstance(failure, tuple) else (failure, 0)
            limit = {"retry_after": self.retry_after, "global": self.is_limit_global}
            response = json_response({"code": code, "message": "Injected", **limit}, status)
            response.headers["Via"] = "loopback"  # or discord.py takes a 429 for a ban
            return response
        try:
            return await handler(request)
        except Refusal as refusal:
            self.refused.append(f"{request.method} {request.path}: {refusal}")
            return json_response({"code": refusal.code, "message": str(refusal)}, refusal.status)

    async def _login(self, request):
        self.logins += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        return json_response(payloads.user(payloads.BOT_ID))

    async def _application(self, request):
        return json_response(self.application)

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return json_response(
            {"url": self._address, "shards": self.shards, "session_start_limit": limit}
        )

    async def _commands(self, request):
        if request.method == "PUT":
            commands = await read_body(request)
            if not {4} & {each["type"] for each in self.commands} <= {c["type"] for c in commands}:
                raise Refusal(400, 50240, "Keep the entry point")
            self.syncs += 1
            self.commands = [payloads.command(each) for each in commands]
        return json_response(_as_listed(self.commands, request))

    async def _own_commands(self, request):
        guild_id = int(request.match_info["guild"])
        if request.method == "PUT":
            commands = await read_body(request)
            self.server_commands[guild_id] = [payloads.command(each) for each in commands]
        return json_response(_as_listed(self.server_commands.get(guild_id, []), request))

    async def _post(self, request):
        channel_id, sent = request.match_info["id"], await read_body(request)
        self.posts.append((int(channel_id), time.perf_counter()))
        message = self._create(GUILDS[0], sent)
        message["channel_id"] = channel_id
        self.history.append(message)
        if not self.answers_posts:
            await asyncio.Event().wait()
        return json_response(message)

    async def _history(self, request):
        """One page, newest first."""
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 50))
        found = [
            message
            for message in self.history
            if message["channel_id"] == request.match_info["id"] and int(message["id"]) > after
        ]
        return json_response((found[:limit] if after else found[-limit:])[::-1])

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _callback(self, request):
        body, exchange = await read_body(request), self._exchanges[request.match_info["token"]]
        if exchange.acknowledged_at:
            raise Refusal(400, 40060, "The interaction has already been acknowledged")
        exchange.acknowledged_at, kind = time.perf_counter(), body["type"]
        response = {"interaction": {"id": request.match_info["id"], "type": kind}}
        if kind in (_NEW_MESSAGE, _THINKING):
            exchange.original = self._create(exchange.guild_id, body.get("data", {}))
            response["interaction"]["response_message_id"] = exchange.original["id"]
        elif kind == _UPDATE:
            exchange.original = self._change(exchange.original, body["data"])
        if kind in (_NEW_MESSAGE, _UPDATE):
            response["resource"] = {"type": kind, "message": exchange.original}
            exchange.show(exchange.original)
        elif kind in (_SUGGESTIONS, _FORM):
            exchange.show({"components": []} | body["data"])
        return json_response(response)

    async def _late_answer(self, request):
        sent, exchange = await read_body(request), self._acknowledged(request)
        exchange.original = self._change(exchange.original, sent)
        if "components" in sent:
            exchange.show(exchange.original)
        return json_response(exchange.original)

    async def _follow_up(self, request):
        sent, exchange = await read_body(request), self._acknowledged(request)
        exchange.show(message := self._create(exchange.guild_id, sent))
        return json_response(message)

    async def _edit(self, request):
        sent = await read_body(request)
        if not (message := self._named_message(request)):
            return json_response({"code": 10008, "message": "Unknown Message"}, 404)
        self.edits.append((request.path.split("/")[2], sent))
        return json_response(self._change(message, sent))

    async def _delete(self, request):
        if not (message := self._named_message(request)):
            return json_response({"code": 10008, "message": "Unknown Message"}, 404)
        del self.messages[message["id"]]
        self.history[:] = [each for each in self.history if each["id"] != message["id"]]
        return web.Response(status=204)

    def _acknowledged(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        if not exchange.acknowledged_at:
            raise Refusal(404, 10015, "The interaction has not been acknowledged")
        return exchange

    def _named_message(self, request):
        if request.match_info["message"] == "@original":
            return self._acknowledged(request).original
        message = self.messages.get(request.match_info["message"])
        is_hidden = message and payloads.is_private(message) and "token" not in request.match_info
        return None if is_hidden else message

    def _create(self, guild_id, sent):
        message = payloads.message(payloads.snowflake(next(self._serials)), guild_id, sent)
        self.messages[message["id"]] = message
        return message

    def _change(self, message, sent):
        changed = message | {"components": sent.get("components", [])}
        self.messages[message["id"]] = changed
        return changed


def _as_listed(commands, request):
    """Discord leaves the translations out of a list of commands unless they are asked for."""
    if request.method == "PUT" or request.query.get("with_localizations") == "true":
        return commands
    return [each | {"description_localizations": None} for each in commands]
