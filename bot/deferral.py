"""Discord drops an interaction that isn't answered in 3 s, so one that has to wait is deferred."""

import asyncio
import logging

import aiohttp
import discord

from bot.interactions import Interaction

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
# The `extras` of a command that answers privately. Its deferral must be private too, because
# Discord won't change that afterwards.
PRIVATE = {"private": True}


def watch(interaction: Interaction) -> None:
    """Defer the interaction if the current task hasn't answered it in `PATIENCE_SECONDS`."""

    def too_slow() -> None:
        interaction.extras["deferring"] = asyncio.create_task(_defer(interaction))

    timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, too_slow)
    interaction.extras["timer"] = timer
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: timer.cancel())


async def call_off(interaction: Interaction) -> None:
    """Cancel the deferral, or wait for it if it is being sent. Call this just before answering.

    Afterwards, `response.is_done()` can be trusted.
    """
    if timer := interaction.extras.pop("timer", None):
        timer.cancel()
    if deferring := interaction.extras.pop("deferring", None):
        await deferring


async def show_thinking(interaction: Interaction, *, private: bool) -> None:
    await interaction.response.defer(thinking=True, ephemeral=private)
    interaction.extras["thinking_privately"] = private


async def _defer(interaction: Interaction) -> None:
    try:
        if interaction.message:
            await interaction.response.defer()
        else:
            command = interaction.command
            private = (
                bool(command and command.extras.get("private")) or interaction.namespace.private
            )
            await show_thinking(interaction, private=bool(private))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        log.warning("Interaction %d could not be deferred: %s", interaction.id, error)
