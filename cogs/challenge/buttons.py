"""The buttons on a challenge's card, and keeping that card up to date."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import clock, live, replies
from bot.actions import Action, typed_text, uploaded_file
from bot.cards import GOLD, Button, Card, Part, code, escape, timestamp
from bot.confirmation import confirm, report
from bot.interactions import Client, Interaction, managers_visit, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services.challenge import entering, managing
from bot.services.visit import Visit
from cogs.challenge.card import closed_card, open_card, standing, standings, task
from cogs.check.card import ask_for_moves, moves_given, verdict_card
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from db import challenge as challenge_store
from db.games import SavedGame
from hanoi.contests.challenge import Challenge, ChallengeEntry
from hanoi.notation.positions import describe_stacks
from hanoi.play.game import Status
from hanoi.play.kinds import Kind
from hanoi.wording import counted

_PER_PAGE = 10


def drawing(client: Client, challenge_id: int) -> live.Draw:
    async def draw(stale_after: int | None) -> Card:
        database, press = client.database, partial(PressChallenge, challenge_id)
        challenge = await entering.load(database, challenge_id)
        if not challenge.is_open(clock.now()):
            return closed_card(
                challenge, await challenge_store.entries(database, challenge_id), press
            )
        return open_card(
            challenge, await challenge_store.tally(database, challenge_id), press, stale_after
        )

    return draw


async def refresh(client: Client, challenge_id: int, *, urgent: bool = False) -> None:
    await live.update(client, challenge_id, drawing(client, challenge_id), urgent=urgent)


def _as_text(challenge: Challenge, entry: ChallengeEntry) -> Card:
    puzzle = entry.puzzle
    ends = {"start": puzzle.start, "goal": puzzle.goal}
    lines = [f"rules: {puzzle.rules.name}", f"pegs: {puzzle.rules.pegs}", f"discs: {puzzle.discs}"]
    lines += [f"{name}: {puzzle.rules.write(end)}" for name, end in ends.items()]
    return Card(
        f"### {escape(challenge.title)}",
        code("\n".join(lines)),
        *(
            f"-# The {name}, from bottom to top. {'. '.join(describe_stacks(end))}."
            for name, end in ends.items()
        ),
        [Button("Hand in", PressChallenge(challenge.id, "hand-in"), ButtonStyle.primary)],
    )


@dataclass(frozen=True)
class PressChallenge(Action, name="challenge"):
    challenge_id: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        visit, client = visit_of(interaction), interaction.client
        challenge = await entering.load(visit.database, self.challenge_id)
        match self.verb:
            case "play":
                await send_game(interaction, await entering.open_game(visit, challenge))
                await refresh(client, challenge.id)
            case "text":
                entry = await entering.enter(visit, challenge)
                await replies.send(interaction, _as_text(challenge, entry), private=True)
                await refresh(client, challenge.id)
            case "hand-in":
                await entering.check_may_hand_in(visit.database, visit, challenge)
                await ask_for_moves(interaction, HandIn(challenge.id), "Hand in")
            case "standings":
                if not on_private_card(interaction):
                    await live.redraw_clicked(
                        interaction, challenge.id, drawing(client, challenge.id)
                    )
                await Standings(challenge.id).send(interaction)
            case "results":
                limit = replies.upload_limit(interaction)
                file = await managing.results_csv(managers_visit(interaction), challenge, limit)
                await replies.send_file(
                    interaction, f"Everyone in {escape(challenge.title)}:", file
                )
            case "close":
                managers_visit(interaction)
                question = f"Close **{escape(challenge.title)}** now? Unfinished games will end."
                await confirm(
                    interaction, question, "Close", PressChallenge(challenge.id, "close!")
                )
            case _:
                await managing.close(managers_visit(interaction), challenge)
                await report(interaction, f"Closed **{escape(challenge.title)}**.")
                await refresh(client, challenge.id, urgent=True)


@dataclass(frozen=True)
class HandIn(Action, name="hand-in"):
    challenge_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        challenge = await entering.load(visit.database, self.challenge_id)
        moves = await moves_given(interaction, typed_text(interaction), uploaded_file(interaction))
        entry, verdict = await entering.hand_in(visit, challenge, moves)
        receipt = f"Handed in for **{escape(challenge.title)}**."
        if not challenge.one_attempt and entry.result:
            receipt += f" Your best: {counted(entry.result.moves, 'move')}."
        card = verdict_card(
            entry.puzzle, verdict, receipt, _onward(challenge, "hand-in", visit.now)
        )
        await replies.send(interaction, card, private=True)
        await refresh(interaction.client, challenge.id)


def _onward(challenge: Challenge, again: str, now: int) -> list[Button]:
    buttons = [Button("Standings", PressChallenge(challenge.id, "standings"), ButtonStyle.primary)]
    if challenge.is_open(now) and not challenge.one_attempt:
        buttons.append(Button("Try again", PressChallenge(challenge.id, again)))
    return buttons


@dataclass(frozen=True)
class Standings(Pages, name="standings"):
    challenge_id: int

    async def open(self, interaction: Interaction) -> Book:
        database = interaction.client.database
        challenge = await entering.load(database, self.challenge_id)
        solved = standings(await challenge_store.entries(database, challenge.id))

        async def draw(shown: range, pager: list[Part]) -> Card:
            lines = [
                standing(place, entry) + " (you)" * is_own
                for index, (place, entry) in enumerate(solved)
                if (is_own := entry.user_id == interaction.user.id) or index in shown
            ]
            return Card(
                f"## {escape(challenge.title)}",
                f"{task(challenge)}\n",
                *(lines or ["Nobody has solved it."]),
                "-# Fewest moves, then shortest time. A solution that was handed in has no time.",
                *pager,
                accent=GOLD,
            )

        return Book(len(solved), _PER_PAGE, draw, private=True)


class ChallengePlay(Mode, kinds=(Kind.CHALLENGE,)):
    def name(self, saved: SavedGame) -> str:
        return "Challenge"

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        return f"No hints, and Restart keeps the count. The challenge closes {closes}."

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if not (challenge := await challenge_store.load(visit.database, saved.challenge_id or 0)):
            return Ending([], [])
        buttons = _onward(challenge, "play", visit.now)
        if challenge.is_secret and challenge.is_open(visit.now):
            return Ending(
                ["-# The review and the solution wait until the challenge closes."],
                buttons,
                looks_back=False,
            )
        return Ending([], buttons)

    async def changed(self, client: Client, saved: SavedGame) -> None:
        if saved.status is not Status.PLAYING:
            await refresh(client, saved.challenge_id or 0)
