"""What falls due for a challenge: its close, its card, and its podium.

The podium is a message of its own, as the card has long scrolled away by then.
"""

import logging

import discord

from bot import clock
from bot.cards import GOLD, Card, escape
from bot.interactions import shared_language
from bot.live.cards import FAILURES, LiveCard
from bot.live.loop import Subject
from bot.live.once import pause_after, send_once
from cogs.challenge import service, store
from cogs.challenge.cards import ChallengeCard, PressChallenge, Verb, button, podium, task
from cogs.challenge.rules import CHALLENGES, Challenge, Stage
from db import cards, due
from db.cards import Place
from hanoi.language.text import tr

log = logging.getLogger(__name__)


class Closing(Subject, table=CHALLENGES):
    async def attend(self) -> bool:
        challenge = await service.settle(
            self.database, await service.load(self.database, self.id), clock.now()
        )
        if challenge.stage is not Stage.OPEN and clock.now() < challenge.late_until:
            # Its card loses Hand in late then.
            await due.add(self.database, CHALLENGES, self.id, challenge.late_until)
        is_drawn = await ChallengeCard(self.client, self.id).redraw()
        if challenge.stage is Stage.OVER:  # since then, someone may have been taken off the podium
            return await Podium(self.client, -self.id).redraw() and is_drawn
        if not await service.is_final(self.database, challenge, clock.now()):
            return is_drawn
        if clock.now() < (settled_at := challenge.deadline + service.LATENESS_MS):
            await due.add(self.database, CHALLENGES, self.id, settled_at)
            return is_drawn
        return await self._post_podium(challenge) and is_drawn

    async def _post_podium(self, challenge: Challenge) -> bool:
        """False means to try again. One that Discord refuses for good is given up on."""
        posted = None
        try:
            posted = await self._send_once(challenge)
        except FAILURES as error:
            log.warning("The podium of challenge %d was not posted: %r", self.id, error)
            if not isinstance(error, discord.HTTPException) or error.status >= 500:
                return False
            if error.status == 429:
                await due.add(self.database, CHALLENGES, self.id, clock.now() + pause_after(error))
                return True
        async with self.database.transaction() as transaction:
            await store.set_stage(transaction, self.id, Stage.OVER)
            if posted:
                await cards.store(transaction, posted)
        return True

    async def _send_once(self, challenge: Challenge) -> Place | None:
        """Where the podium is, or None if there is nothing to post or nowhere to post it."""
        place = await cards.load(self.database, self.id)
        _, solved = await store.tally(self.database, self.id)
        if not (place and place.in_reach and solved):
            return None
        card = await Podium(self.client, -self.id).draw(place)
        card.language = await shared_language(self.client, place.guild_id, place.language)
        await store.set_stage(self.database, self.id, Stage.POSTING)
        message = await send_once(
            self.client,
            place.channel_id,
            card,
            marker=PressChallenge(self.id, Verb.STANDINGS_ONLY),
            tried_since=challenge.deadline if challenge.stage is Stage.POSTING else None,
        )
        if not message:
            return None
        now = clock.now()
        return place._replace(
            subject_id=-self.id, message_id=message.id, token=None, token_ends=now, shown_at=now
        )


class Podium(LiveCard):
    """A challenge's second live card, kept under its id negated."""

    async def draw(self, place: Place | None) -> Card:
        challenge = await service.load(self.database, -self.id)
        return Card(
            "## " + tr("Final results: {title}", title=escape(challenge.title)),
            task(challenge) + "\n",
            *await podium(self.database, challenge),
            [
                button(tr("Standings"), challenge, Verb.STANDINGS_ONLY),
                button(tr("My result"), challenge, Verb.MY_RESULT),
            ],
            "-# " + tr("My result has your review and the solution."),
            accent=GOLD,
        )
