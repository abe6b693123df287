"""Play, As text and Standings, and the words on the card of a challenge's game."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import clock, live, replies
from bot.cards import GOLD, Card, Part, code, escape, timestamp
from bot.interactions import Client, Interaction, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services.challenge import closing, entering
from bot.services.visit import Visit
from cogs.challenge.card import drawing, refresh, standing, task
from cogs.challenge.press import Verb, button, handles, next_steps
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from db import challenge as challenge_store
from db.games import SavedGame
from hanoi.contests.challenge import Challenge, standings
from hanoi.language.text import joined, tr
from hanoi.notation.positions import describe_stacks
from hanoi.play.game import Status
from hanoi.play.kinds import Kind

_PER_PAGE = 10


@handles(Verb.PLAY)
async def play(interaction: Interaction, challenge: Challenge) -> None:
    await send_game(interaction, await entering.open_game(visit_of(interaction), challenge))
    await refresh(interaction.client, challenge.id)


@handles(Verb.AS_TEXT)
async def show_as_text(interaction: Interaction, challenge: Challenge) -> None:
    puzzle = (await entering.enter(visit_of(interaction), challenge)).puzzle
    ends = {"start": puzzle.start, "goal": puzzle.goal}
    lines = [f"rules: {puzzle.rules.name}", f"pegs: {puzzle.rules.pegs}", f"discs: {puzzle.discs}"]
    lines += [f"{name}: {puzzle.rules.write(end)}" for name, end in ends.items()]
    start, goal = (joined(". ", describe_stacks(end)) for end in ends.values())
    card = Card(
        "### " + escape(challenge.title),
        code("\n".join(lines)),
        "-# " + tr("The start, from bottom to top. {stacks}.", stacks=start),
        "-# " + tr("The goal, from bottom to top. {stacks}.", stacks=goal),
        [button(tr("Hand in"), challenge, Verb.HAND_IN, ButtonStyle.primary)],
    )
    await replies.send(interaction, card, private=True)
    await refresh(interaction.client, challenge.id)


@handles(Verb.STANDINGS)
async def redraw_and_show_standings(interaction: Interaction, challenge: Challenge) -> None:
    if not on_private_card(interaction):
        draw = drawing(interaction.client, challenge.id)
        await live.redraw_clicked(interaction, challenge.id, draw)
    await show_standings(interaction, challenge)


@handles(Verb.STANDINGS_ONLY)
async def show_standings(interaction: Interaction, challenge: Challenge) -> None:
    await Standings(challenge.id).send(interaction)


@dataclass(frozen=True)
class Standings(Pages, name="standings"):
    challenge_id: int

    async def open(self, interaction: Interaction) -> Book:
        database = interaction.client.database
        challenge = await entering.load(database, self.challenge_id)
        is_final = await closing.is_final(database, challenge, clock.now())
        solved = standings(await challenge_store.entries(database, challenge.id))

        async def draw(shown: range, pager: list[Part]) -> Card:
            lines = [
                tr("{standing} (you)", standing=standing(place, entry))
                if is_own
                else standing(place, entry)
                for index, (place, entry) in enumerate(solved)
                if (is_own := entry.user_id == interaction.user.id) or index in shown
            ]
            return Card(
                "## " + escape(challenge.title),
                task(challenge) + "\n",
                tr("The standings so far:") if solved and not is_final else None,
                *(lines or [tr("Nobody has solved it.")]),
                "-# "
                + tr(
                    "Fewest moves, then shortest time. A solution that was handed in has no time."
                ),
                *pager,
                accent=GOLD,
            )

        return Book(len(solved), _PER_PAGE, draw, private=True)


class ChallengePlay(Mode, kinds=(Kind.CHALLENGE,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Challenge")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        # Translators: {when} is relative, such as “in 2 days”.
        return tr(
            "No hints, and Restart keeps the count. The challenge closes {when}.", when=closes
        )

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if not (challenge := await challenge_store.load(visit.database, saved.challenge_id or 0)):
            return Ending([], [])
        buttons = next_steps(challenge, visit.now, try_again=Verb.PLAY)
        if challenge.is_secret and challenge.is_open(visit.now):
            return Ending(
                [
                    "-# "
                    + tr("Once the challenge closes, My result has your review and the solution.")
                ],
                [*buttons, button(tr("My result"), challenge, Verb.MY_RESULT)],
                looks_back=False,
            )
        return Ending([], buttons)

    async def changed(self, client: Client, saved: SavedGame) -> None:
        if saved.status is not Status.PLAYING:
            await refresh(client, saved.challenge_id or 0)
