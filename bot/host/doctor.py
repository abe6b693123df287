"""Checks the settings, the database and the token, and says how to mend each."""

import os

import discord

from bot.host.run import TOKEN_REJECTED, UNREACHABLE
from bot.host.settings import Settings, SetupError
from db.engine import schema
from db.engine.database import StoreError
from db.engine.opening import connected, sqlite_path


async def examine() -> bool:
    """Print a line for each check, and return whether all passed. Nothing is changed."""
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
    return healthy


async def _database(settings: Settings) -> str:
    if path := sqlite_path(settings.url):
        if not os.access(path.parent, os.W_OK):
            raise SetupError(f"Create the folder {path.parent}, and let this user write to it.")
        if not path.exists():
            return f"{path} will be created on the first run"
    async with connected(settings.url) as database:
        await database.check_integrity()
        async with database.transaction() as transaction:
            found = await schema.check_writable(transaction)
    if found < len(schema.MIGRATIONS):
        return f"format {found}, which the next run brings to {len(schema.MIGRATIONS)}"
    return f"format {found}, sound and writable"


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
        return f"belongs to {client.user}"
