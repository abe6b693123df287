"""Checks the settings, the database and the token, and says how to mend each."""

import os

import discord

from bot import clock
from bot.host.channel_check import ChannelCheck
from bot.host.run import TOKEN_REJECTED, UNREACHABLE
from bot.host.settings import Settings, SetupError
from db import processes
from db.engine import schema
from db.engine.database import StoreError
from db.engine.opening import connected, sqlite_path


async def examine(channel_id: int | None = None) -> bool:
    """Print a line for each check, and return whether all passed. Nothing is stored."""
    try:
        settings = Settings.load()
    except SetupError as problem:
        print(f"FAIL settings: {problem}")
        return False
    print("ok   settings")
    healthy = True
    for name, check in (("database", _database), ("token", _token)):
        try:
            print(f"ok   {name}: {await check(settings)}")
        except (SetupError, StoreError) as problem:
            print(f"FAIL {name}: {problem}")
            healthy = False
    if channel_id and settings.discord_token.get_secret_value():
        healthy &= await ChannelCheck(channel_id).run(settings.token())
    return healthy


async def _database(settings: Settings) -> str:
    if path := sqlite_path(settings.url):
        if not os.access(path.parent, os.W_OK):
            raise SetupError(f"Create the folder {path.parent}, and let this user write to it.")
        if not path.exists():
            return f"{path} will be created on the first run. No bot is running on it."
    async with connected(settings.url) as database:
        await database.check_integrity()
        async with database.transaction() as transaction:
            found = await schema.check_writable(transaction)
        if found < len(schema.MIGRATIONS):
            return f"format {found}, which the next run brings to {len(schema.MIGRATIONS)}"
        running = await processes.running(database, clock.now())
    bots = [f"A bot is running on it: {each.version}, shards {each.shards}." for each in running]
    return f"format {found}, sound and writable. {' '.join(bots) or 'No bot is running on it.'}"


async def _token(settings: Settings) -> str:
    token = settings.token()
    # Logging in over HTTP opens no gateway session, so it doesn't count towards the daily 1,000.
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise SetupError(TOKEN_REJECTED) from None
        except UNREACHABLE as error:
            raise SetupError(f"Can't reach Discord ({error}). Check the network.") from None
        if client.application and (faults := _portal_faults(client.application)):
            raise SetupError(f"In the Developer Portal: {' '.join(faults)}")
        return f"belongs to {client.user}"


def _portal_faults(app: discord.AppInfo) -> list[str]:
    in_servers = app.guild_integration_config
    default_install = in_servers and in_servers.oauth2_install_params
    remedies = {
        "Under General Information, empty Interactions Endpoint URL, or commands go there "
        "instead of to the bot.": app.interactions_endpoint_url,
        "Under Bot, turn off Requires OAuth2 Code Grant, or nobody can invite it.": (
            app.bot_require_code_grant
        ),
        "Under Installation, tick both User Install and Guild Install, or the commands can't be "
        "synced.": not (in_servers and app.user_integration_config),
        "Under Installation, add the bot scope to Guild Install's default settings, or servers "
        "get the commands without the bot.": default_install
        and "bot" not in default_install.scopes,
    }
    return [remedy for remedy, is_needed in remedies.items() if is_needed]
