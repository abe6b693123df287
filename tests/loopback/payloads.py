"""The least that discord.py needs in each of Discord's objects."""

import discord

BOT_ID = 900
UPLOAD_LIMIT = 10 * 2**20
_EVERYONE = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, read_message_history=True
)
MANAGER = str((_EVERYONE | discord.Permissions(manage_guild=True)).value)
_LONG_AGO = "2026-01-01T00:00:00+00:00"


def snowflake(serial):
    return discord.utils.time_snowflake(discord.utils.utcnow()) + serial % 2**22


def user(user_id):
    name = "Hanoi" if user_id == BOT_ID else f"Player{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Hanoi",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}},
    }


def channel(guild_id):
    return {"id": str(guild_id + 1), "type": 0, "name": "hanoi", "position": 0}


def role(guild_id):
    return {"id": str(guild_id + 2), "name": "Puzzlers", "mentionable": True}


def guild(guild_id):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(_EVERYONE.value)}
    return {
        "id": str(guild_id),
        "name": "Server",
        "channels": [channel(guild_id)],
        "roles": [everyone, role(guild_id)],
        "members": [member(BOT_ID)],
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": _LONG_AGO}


def message(message_id, guild_id, sent):
    return {
        "id": str(message_id),
        "channel_id": channel(guild_id)["id"],
        "author": user(BOT_ID),
        "type": 20,
        "content": "",
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "flags": sent.get("flags", 0),
        "components": sent.get("components", []),
        **{empty: [] for empty in ("attachments", "embeds", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def is_private(message):
    return bool(message["flags"] & discord.MessageFlags.ephemeral.flag)


def interaction(serial, kind, guild_id, user_id, data):
    return {
        "id": str(snowflake(serial)),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"interaction-secret-{serial}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "channel_id": channel(guild_id)["id"],
        "member": member(user_id) | {"permissions": MANAGER},
        "authorizing_integration_owners": {"0": str(guild_id)},
        "context": 0,
        "app_permissions": str(discord.Permissions.all().value),
        "attachment_size_limit": UPLOAD_LIMIT,
    }


def command(sent):
    """As Discord lists it, which gives even a message command a description."""
    return {"description": ""} | sent | {"id": "1", "application_id": str(BOT_ID), "version": "1"}
