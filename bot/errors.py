"""The one place where errors become replies."""

import logging
import secrets

import discord
from aiohttp import ClientError
from discord import app_commands

from bot import replies
from bot.cards import RED, Button, Card, escape
from bot.games.fair_play import Spoiler
from bot.ids import UnknownButton
from bot.interactions import Interaction
from bot.jobs.workers import Busy
from bot.widgets.shortcuts import shortcut
from db.engine.database import OutcomeUnknown, Stale, StoreUnavailable, has_committed
from hanoi import HanoiError
from hanoi.language.text import tr, verbatim

log = logging.getLogger(__name__)


def outcome_of(interaction: Interaction) -> str:
    """For the metrics: answered, refused, busy, failed or too late."""
    return str(interaction.extras.get("outcome", "answered"))


def is_refusal(error: BaseException) -> bool:
    """Whether the player is being told no, rather than something having gone wrong."""
    return isinstance(getattr(error, "original", error), HanoiError | Stale)


async def answer_error(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    interaction.extras["outcome"] = (
        "busy" if isinstance(error, Busy) else "refused" if is_refusal(error) else "failed"
    )
    if isinstance(error, discord.HTTPException) and error.code in replies.TOO_LATE:
        interaction.extras["outcome"] = "too late"
        # Trying again would only count towards Discord's limit on invalid requests.
        log.warning("Interaction %d could no longer be answered: %s", interaction.id, error)
        return
    card = Card(_explain(interaction, error), _way_on(error), accent=RED)
    try:
        await replies.send(interaction, card, private=True)
    except (discord.HTTPException, ClientError, OSError) as failure:
        log.warning("Interaction %d could not be told of an error: %s", interaction.id, failure)


def _way_on(error: BaseException) -> list[Button]:
    match error:
        case Spoiler():
            return error.kind.way_to(error.contest_id) or [shortcut(tr("Play"), "play")]
        case UnknownButton():
            return [shortcut(tr("Play"), "play", leading=True), shortcut(tr("Help"), "help")]
    return []


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, ClientError)


def _explain(interaction: Interaction, error: BaseException) -> str:
    match error:
        case HanoiError():
            return escape(str(error))
        case Stale():
            return tr(
                "Your game changed at that very moment, so nothing was done. Please try again."
            )
        case StoreUnavailable() if isinstance(error, OutcomeUnknown) or has_committed.get():
            log.error("%s (%s)", error, error.__cause__ or "timed out")
            return tr(
                "The bot's database stopped answering, so I can't tell whether that was "
                "saved. In a moment, press a button on your card, or run /hanoi play, to see."
            )
        case StoreUnavailable():
            log.error("%s (%s)", error, error.__cause__ or "timed out")
            return tr(
                "The bot can't use its database, so that didn't go through. Your saved games are "
                "as they were. Try again soon, or tell whoever hosts the bot: `{fault}`",
                fault=verbatim(f"database is {error.condition}"),
            )
        case _ if _is_outage(error):
            log.warning("Discord failed interaction %d: %s", interaction.id, error)
            return tr(
                "Discord is having trouble, so the answer didn't reach you. Any move you "
                "made is saved: press a button on your card, or run /hanoi play, to see "
                "where you stand."
            )
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            log.warning("Discord sent a command that is out of date: %s", error)
            return tr("That command has just been updated. Reopen Discord and try again.")
    reference = secrets.token_hex(4)
    data = dict(interaction.data or {})
    source = interaction.command.qualified_name if interaction.command else data.get("custom_id")
    log.error("Error %s in %s", reference, source, exc_info=error)
    return tr(
        "Sorry, something went wrong. Please try again. If it keeps happening, give "
        "whoever hosts the bot this reference: `{reference}`",
        reference=verbatim(reference),
    )
