"""The gateway: sessions, shards, and the events that reach a bot through them."""

from itertools import count

from aiohttp import WSMsgType, web

from tests.loopback import payloads

GUILDS = (2 << 22, 3 << 22)  # of two shards, the first is on shard 0 and the second on shard 1
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self):
        self.port = None
        self.guilds, self.shards = GUILDS, 1  # the number of shards is Discord's advice
        self.sockets = {}  # by server
        self.resumes = self.identifies = 0  # the second counts only those that were refused
        self.refusal = None  # of every login: a close code, or "invalid session"
        self._serials = count(1)
        self._sessions = {}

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
