"""People who use a bot through the gateway and the HTTP API."""

import time
from typing import NamedTuple

from tests.limits import BUTTON, GALLERY, INPUT, MENU, TEXT, walk
from tests.loopback import payloads
from tests.loopback.api import TOKEN, Api, Exchange
from tests.loopback.gateway import GUILDS

__all__ = ["GUILDS", "TOKEN", "Channel", "Loopback", "Reply", "Role", "User"]

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _SUBMISSION = 2, 3, 4, 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class User(NamedTuple):
    """An option's value that names a person."""

    id: int


class Channel(NamedTuple):
    """An option's value that names a server's one channel."""

    guild_id: int = GUILDS[0]


class Role(NamedTuple):
    """An option's value that names a server's one role."""

    guild_id: int = GUILDS[0]


class Reply:
    """A message as it was when the bot sent it, or a form."""

    def __init__(self, message):
        self.message = message
        self.is_form = "custom_id" in message
        parts = list(walk(message["components"]))
        self.text = "\n".join(part["content"] for part in parts if part["type"] == TEXT)
        self.alt = "".join(
            p["items"][0].get("description") or "" for p in parts if p["type"] == GALLERY
        )
        self.menus = [part for part in parts if part["type"] == MENU]
        buttons = [part for part in parts if part["type"] == BUTTON and "custom_id" in part]
        self.buttons = {button["label"]: button["custom_id"] for button in buttons}
        self.enabled = [button["label"] for button in buttons if not button["disabled"]]
        self.moves = [label for label in self.enabled if "→" in label]


class Loopback(Api):
    def __init__(self):
        super().__init__()
        self.rewrite = {}  # fields to put in every interaction

    async def run(self, user_id, command, guild_id=GUILDS[0], **options):
        data = self._command(command, guild_id, options)
        return await self._interact(_COMMAND, guild_id, user_id, data)

    async def run_on_message(self, user_id, command, message):
        resolved = {"messages": {message["id"]: message}}
        data = {"id": "2", "name": command, "type": 3, "target_id": message["id"]}
        return await self._interact(_COMMAND, GUILDS[0], user_id, data | {"resolved": resolved})

    async def suggestions(self, user_id, command, **option):
        data = self._command(command, GUILDS[0], option)
        data["options"][0]["options"][0]["focused"] = True
        return (await self._interact(_AUTOCOMPLETE, GUILDS[0], user_id, data)).message["choices"]

    async def daily(self, user_id, guild_id=GUILDS[0]):
        """Today's daily, past the rules if they are shown first."""
        card = await self.run(user_id, "daily", guild_id)
        return await self.press(user_id, card, "Play", guild_id) if "Play" in card.buttons else card

    async def press(self, user_id, card, label, guild_id=GUILDS[0]):
        data = {"custom_id": card.buttons[label], "component_type": BUTTON}
        return await self._interact(_COMPONENT, guild_id, user_id, data, message=card.message)

    async def choose(self, user_id, card, value, menu=0):
        custom_id = card.menus[menu]["custom_id"]
        data = {"custom_id": custom_id, "component_type": MENU, "values": [value]}
        return await self._interact(_COMPONENT, GUILDS[0], user_id, data, message=card.message)

    async def submit(self, user_id, form, text="", file=None, opened_from=None):
        field = {"type": INPUT, "custom_id": "text", "value": text}
        data = {"custom_id": form.message["custom_id"], "components": [{"component": field}]}
        data["resolved"] = {"attachments": self._upload(file) if file else {}}
        clicked = {"message": opened_from.message} if opened_from else {}
        return await self._interact(_SUBMISSION, GUILDS[0], user_id, data, **clicked)

    def now_shown(self, card):
        """The card as it stands after any edits, or None if it has been deleted."""
        message = self.messages.get(card.message["id"])
        return message and Reply(message)

    def _command(self, command, guild_id, options):
        data = {"id": "1", "name": "hanoi", "type": 1, "resolved": {}}
        typed = [self._option(name, value, data["resolved"]) for name, value in options.items()]
        *group, name = command.split()
        data["options"] = [{"name": name, "type": 1, "options": typed}]
        if group:
            data["options"] = [{"name": group[0], "type": 2, "options": data["options"]}]
        if self.server_commands.get(guild_id):
            data["guild_id"] = str(guild_id)
        return data

    def _option(self, name, value, resolved):
        match value:
            case bytes():
                kind, section, named = 11, "attachments", self._upload(value)
            case User(user_id):
                kind, section, named = 6, "users", {str(user_id): payloads.user(user_id)}
            case Channel(guild_id):
                channel = payloads.channel(guild_id) | {"permissions": payloads.MANAGER}
                kind, section, named = 7, "channels", {channel["id"]: channel}
            case Role(guild_id):
                role = payloads.role(guild_id)
                kind, section, named = 8, "roles", {role["id"]: role}
            case _:
                return {"name": name, "type": _OPTION_TYPES[type(value)], "value": value}
        resolved.setdefault(section, {}).update(named)
        return {"name": name, "type": kind, "value": next(iter(named))}

    def _upload(self, data):
        file_id = str(len(data))
        self._files[file_id] = data
        url = f"http://127.0.0.1:{self.port}/files/{file_id}"
        file = {"id": file_id, "filename": "moves.txt", "size": len(data)}
        return {file_id: {**file, "url": url, "proxy_url": url}}

    async def _interact(self, kind, guild_id, user_id, data, **extra):
        if guild_id not in self.sockets:
            raise ConnectionError("No bot is connected for that server")
        payload = payloads.interaction(next(self._serials), kind, guild_id, user_id, data)
        exchange = self._exchanges[payload["token"]] = Exchange(guild_id, extra.get("message"))
        sent_at = time.perf_counter()
        await self._dispatch(
            self.sockets[guild_id], "INTERACTION_CREATE", payload | extra | self.rewrite
        )
        reply = Reply(await exchange.answer)
        reply.acknowledged_after = exchange.acknowledged_at - sent_at
        return reply
