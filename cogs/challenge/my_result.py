"""My result: an entrant's best attempt, with its review and the solution once those are allowed."""

from discord import ButtonStyle

from bot import replies
from bot.cards import (
    GOLD,
    GREY,
    Button,
    Card,
    Part,
    board,
    bold,
    dotted,
    escape,
    play_time,
    timestamp,
)
from bot.games.review_card import ReviewPages
from bot.games.solution_card import ShowSolution
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from cogs.challenge import hand_in_store, service, store
from cogs.challenge.cards import PressChallenge, Verb, button, task
from cogs.challenge.handing_in import ON_ITS_WAY, left_to_confirm
from cogs.challenge.rules import Challenge, ChallengeEntry, Deal, Mark
from cogs.check.cards import likely_causes
from cogs.check.findings import blanks_of
from hanoi import HanoiError
from hanoi.language.formats import count_of_moves
from hanoi.language.text import tr, trn


@PressChallenge.on(Verb.MY_RESULT)
async def show_my_result(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    challenge = await service.settle(visit.database, challenge, visit.now)
    card = await left_to_confirm(visit, challenge) or await _result_card(visit, challenge)
    await replies.send(interaction, card, private=True)


@PressChallenge.on(Verb.MY_REVIEW)
async def show_my_review(interaction: Interaction, challenge: Challenge) -> None:
    """Privately, as someone's homework is theirs to share."""
    if not (game_id := await _game_to_review(visit_of(interaction), challenge)):
        raise HanoiError(tr("You have no game of this challenge to review."))
    await ReviewPages(game_id).send(interaction, private=True)


async def _game_to_review(visit: Visit, challenge: Challenge) -> int | None:
    return await store.game_to_review(visit.database, challenge.id, visit.user_id)


async def _result_card(visit: Visit, challenge: Challenge) -> Card:
    entry = await store.entry_of(visit.database, challenge.id, visit.user_id)
    is_held_back = challenge.is_secret and challenge.is_open(visit.now)
    return Card(
        "## " + escape(challenge.title),
        task(challenge) + "\n",
        await _progress(visit, challenge, entry),
        *(_best_attempt(entry) if entry and entry.attempts else []),
        "-# " + tr("Your review and the solution will be here once it closes.")
        if is_held_back
        else None,
        [
            *([] if is_held_back else await _looking_back(visit, challenge, entry)),
            button(tr("Standings"), challenge, Verb.STANDINGS_ONLY),
        ],
        accent=GOLD if entry and entry.result else GREY,
    )


async def _progress(visit: Visit, challenge: Challenge, entry: ChallengeEntry | None) -> str | None:
    if not entry:
        return tr("You haven't entered this challenge.")
    pending = await hand_in_store.of_entrant(visit.database, challenge.id, visit.user_id)
    if any(each.confirmed and not each.arrived_at for each in pending):
        return ON_ITS_WAY
    if any(each.confirmed for each in pending):
        return tr("Your solution is stored, and waiting to be judged. Look again in a minute.")
    if pending and not entry.attempts:  # too late to confirm, and about to be dropped
        return _why_uncounted(Mark.NEVER_CONFIRMED, pending[-1].sent_at)
    if await service.game_under_way(visit.database, visit, challenge):
        return tr("You have a game under way. Play, on the challenge's card, takes you back to it.")
    if entry.uncounted:
        return _why_uncounted(entry.uncounted, entry.uncounted_at or 0)
    if not entry.attempts:
        return tr(
            "You have made no attempt. Opening the puzzle isn't one, and nor is sending "
            "text that I can't read."
        )
    return None


def _why_uncounted(why: Mark, sent_at: int) -> str:
    when = timestamp(sent_at, "f")
    match why:
        case Mark.NEVER_CONFIRMED:
            # Translators: here and in the next three, {when} is a date and a time.
            reason = tr("You sent a solution on {when}, but never confirmed it.", when=when)
        case Mark.FILE_LOST:
            reason = tr("You sent a file on {when}, but Discord never delivered it.", when=when)
        case Mark.UNREADABLE:
            reason = tr(
                "You sent a solution on {when}, but I couldn't read it as moves.", when=when
            )
        case _:
            reason = tr("You sent a solution on {when}, but I failed to judge it.", when=when)
    return (
        reason
        + " "
        + tr("It didn't count and cost no attempt. The managers can see that you sent it.")
    )


def _best_attempt(entry: ChallengeEntry) -> list[Part]:
    figures = [bold(entry.mark.label), count_of_moves(entry.moves or 0)]
    if entry.result:
        figures.append(play_time(entry.time_ms))
    parts: list[Part] = [dotted(*figures)]
    if entry.attempts > 1:
        parts.append(
            "-# "
            + trn(
                "The best of your {n} attempt counts.",
                "The best of your {n} attempts counts.",
                entry.attempts,
            )
        )
    if fault := entry.fault:
        blanks = blanks_of(fault)
        parts.append(
            tr("Move {number} ({move}, line {line}) was illegal. {reason}", **blanks)
            if entry.mark is Mark.ILLEGAL
            else tr(
                "Move {number} ({move}, line {line}) was the first one wasted. {reason}", **blanks
            )
        )
    if entry.reached and not entry.result:
        puzzle = entry.puzzle
        parts += [
            tr("Where your moves stopped:"),
            board(puzzle.rules, entry.reached, goal=puzzle.goal),
        ]
    parts += likely_causes(entry.causes, entry.puzzle.discs)
    if entry.hidden:
        parts.append(
            "-# "
            + tr(
                "You aren't on this challenge's standings: a manager took you off, or you deleted "
                "your data after entering."
            )
        )
    return parts


async def _looking_back(
    visit: Visit, challenge: Challenge, entry: ChallengeEntry | None
) -> list[Button]:
    buttons = []
    if await _game_to_review(visit, challenge):
        buttons.append(button(tr("Review"), challenge, Verb.MY_REVIEW, ButtonStyle.primary))
    if entry or challenge.deal is not Deal.INDIVIDUAL:
        buttons.append(Button(tr("Solution"), ShowSolution((entry or challenge).puzzle)))
    return buttons
