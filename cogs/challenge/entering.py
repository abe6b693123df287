"""Play, As text and Standings, and a challenge's kind of game."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import clock, replies
from bot.cards import Button, Card, code, escape, timestamp
from bot.games.buttons import send_game
from bot.games.fair_play import Spoiler
from bot.games.kinds import Ending, Kind
from bot.interactions import Client, Interaction, on_private_card, visit_of
from bot.visit import Visit
from bot.widgets.pager import Book, Pages
from bot.widgets.standings import Standing, moves_and_time, rank_mark, standings_book
from cogs.challenge import service, store
from cogs.challenge.cards import (
    ChallengeCard,
    PressChallenge,
    Verb,
    button,
    hand_in_buttons,
    next_steps,
    task,
)
from cogs.challenge.rules import CHALLENGE, Challenge, Mark
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player
from hanoi import Rules
from hanoi.language.text import joined, tr, trn
from hanoi.notation.positions import describe_stacks
from hanoi.play.game import Status


@PressChallenge.on(Verb.SHOW)
async def show_a_copy(interaction: Interaction, challenge: Challenge) -> None:
    card = await ChallengeCard(interaction.client, challenge.id).draw(None)
    await replies.send(interaction, card, private=True)


@PressChallenge.on(Verb.SHOW_AGAIN)
async def redraw_the_copy(interaction: Interaction, challenge: Challenge) -> None:
    card = await ChallengeCard(interaction.client, challenge.id).draw(None)
    await replies.edit(interaction, card)


@PressChallenge.on(Verb.PLAY)
async def play(interaction: Interaction, challenge: Challenge) -> None:
    await send_game(interaction, await service.open_game(visit_of(interaction), challenge))
    await ChallengeCard(interaction.client, challenge.id).update(urgent=False)


@PressChallenge.on(Verb.AS_TEXT)
async def show_as_text(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    puzzle = (await service.enter(visit, challenge)).puzzle
    ends = {"start": puzzle.start, "goal": puzzle.goal}
    lines = [f"rules: {puzzle.rules.name}", f"pegs: {puzzle.rules.pegs}", f"discs: {puzzle.discs}"]
    lines += [f"{name}: {puzzle.rules.write(end)}" for name, end in ends.items()]
    start, goal = (joined(". ", describe_stacks(end)) for end in ends.values())
    card = Card(
        "### " + escape(challenge.title),
        code("\n".join(lines)),
        "-# " + tr("The start, from bottom to top. {stacks}.", stacks=start),
        "-# " + tr("The goal, from bottom to top. {stacks}.", stacks=goal),
        hand_in_buttons(challenge, visit.now),
    )
    await replies.send(interaction, card, private=True)
    await ChallengeCard(interaction.client, challenge.id).update(urgent=False)


@PressChallenge.on(Verb.STANDINGS)
async def redraw_and_show_standings(interaction: Interaction, challenge: Challenge) -> None:
    if on_private_card(interaction):
        await redraw_the_copy(interaction, challenge)
    else:
        await ChallengeCard(interaction.client, challenge.id).redraw_clicked(interaction)
    await show_standings(interaction, challenge)


@PressChallenge.on(Verb.STANDINGS_ONLY)
async def show_standings(interaction: Interaction, challenge: Challenge) -> None:
    await Standings(challenge.id).send(interaction)


@dataclass(frozen=True)
class Standings(Pages, name="standings"):
    challenge_id: int

    async def open(self, interaction: Interaction) -> Book:
        database = interaction.client.database
        challenge = await service.load(database, self.challenge_id)
        is_final = await service.is_final(database, challenge, clock.now())
        _, solved = await store.tally(database, challenge.id)

        async def page(shown: range) -> list[Standing]:
            return [
                Standing(
                    row["user_id"],
                    rank_mark(row["place"]),
                    row["name"],
                    moves_and_time(row["moves"], row["time_ms"]),
                    is_off_the_page=row["line"] not in shown,
                )
                for row in await store.standings(database, challenge.id, shown, interaction.user.id)
            ]

        so_far = tr("The standings so far:") if solved and not is_final else None
        ranking = tr("Fewest moves, then shortest time. A solution that was handed in has no time.")
        return standings_book(
            interaction.user.id,
            solved,
            page,
            above=["## " + escape(challenge.title), task(challenge) + "\n", so_far],
            if_empty=tr("Nobody has solved it."),
            notes=["-# " + ranking],
        )


class ChallengeGame(Kind, key=CHALLENGE):
    order = 80
    hints, restart_keeps_count = False, True
    spoiler_refusal = tr("That could give away a challenge that is still open.")

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        await service.count_game(transaction, ended)

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        return await store.secret_puzzles(visit.database, rules, visit.now)

    async def can_still_score(
        self, visit: Visit, open_games: list[SavedGame]
    ) -> list[tuple[Rules, int]]:
        """An entrant has seen the puzzle whether or not they have a game of it."""
        return [
            (challenge.puzzle.rules, challenge.id)
            for challenge, entry in await store.entered_by(visit.database, visit.user_id, visit.now)
            if challenge.is_secret
            and not (entry.attempts if challenge.one_attempt else entry.mark is Mark.OPTIMAL)
        ]

    def way_to(self, contest_id: int) -> list[Button]:
        card = Button(tr("Challenge"), PressChallenge(contest_id, Verb.SHOW), ButtonStyle.primary)
        return [card] if contest_id else []

    async def check_may_review(self, visit: Visit, ended: SavedGame) -> None:
        challenge = await store.load(visit.database, ended.contest_id)
        if challenge and challenge.is_held_back(visit.now):
            raise Spoiler(self, challenge.id, tr("Ask again once it is over."))

    def counted(self, games: int) -> str:
        return trn("{n} challenge game", "{n} challenge games", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Challenge")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        # Translators: {when} is relative, such as “in 2 days”.
        return tr(
            "No hints, and Restart keeps the count. The challenge closes {when}.", when=closes
        )

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if not (challenge := await store.load(visit.database, saved.contest_id)):
            return Ending([], [])
        buttons = next_steps(challenge, visit.now, try_again=Verb.PLAY)
        if challenge.is_held_back(visit.now):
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
            await ChallengeCard(client, saved.contest_id).update(urgent=False)
