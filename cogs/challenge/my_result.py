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
from cogs.challenge import hand_in_store, reviewing, service, store
from cogs.challenge.cards import PressChallenge, Verb, button, hand_in_buttons, task
from cogs.challenge.handing_in import ON_ITS_WAY, WAITING, left_to_confirm
from cogs.challenge.rules import Challenge, ChallengeEntry, Deal, Mark
from cogs.check.cards import explain_button
from cogs.check.findings import blanks_of, findings, likely_cause
from hanoi import HanoiError
from hanoi.language.formats import count_of_moves
from hanoi.language.text import tr, trn, verbatim
from hanoi.play.checking import Outcome, Verdict


@PressChallenge.on(Verb.MY_RESULT)
async def show_my_result(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    challenge = await service.settle(visit.database, challenge, visit.now)
    card = await left_to_confirm(visit, challenge) or await _result_card(visit, challenge)
    await replies.send(interaction, card, private=True)


@PressChallenge.on(Verb.MY_REVIEW)
async def show_my_review(interaction: Interaction, challenge: Challenge) -> None:
    await _show_review(interaction, challenge, late=False)


@PressChallenge.on(Verb.MY_LATE_REVIEW)
async def show_my_late_review(interaction: Interaction, challenge: Challenge) -> None:
    await _show_review(interaction, challenge, late=True)


async def _show_review(interaction: Interaction, challenge: Challenge, *, late: bool) -> None:
    """Privately, as someone's homework is theirs to share."""
    visit = visit_of(interaction)
    entry = await store.entry_of(visit.database, challenge.id, visit.user_id, late=late)
    if not (entry and (game_id := await reviewing.game_of(visit, challenge, entry))):
        raise HanoiError(tr("You have no game of this challenge to review."))
    await ReviewPages(game_id).send(interaction, private=True)


async def _result_card(visit: Visit, challenge: Challenge) -> Card:
    theirs = await store.entries_of(visit.database, challenge.id, visit.user_id)
    is_held_back = challenge.is_held_back(visit.now)
    parts: list[Part] = []
    for entry in theirs:
        progress = await _progress(visit, challenge, entry)
        if entry.late and (progress or entry.attempts):
            # Translators: a heading above homework that was handed in after its deadline.
            parts.append("### " + tr("Late work"))
        parts.append(progress)
        if entry.attempts:
            # Only the last has the board and the cause, so that both fit one card.
            in_full = not any(other.late > entry.late and other.attempts for other in theirs)
            parts += _best_attempt(challenge, entry, visit.now, in_full=in_full)
    may_hand_in = challenge.is_late(visit.now) and not any(
        entry.attempts if challenge.one_attempt else entry.mark is Mark.OPTIMAL for entry in theirs
    )
    return Card(
        "## " + escape(challenge.title),
        task(challenge) + "\n",
        *(parts if any(parts) else [tr("You haven't entered this challenge.")]),
        "-# " + tr("Your review and the solution will be here once it closes.")
        if is_held_back
        else None,
        [
            *([] if is_held_back else await _looking_back(visit, challenge, theirs)),
            button(tr("Standings"), challenge, Verb.STANDINGS_ONLY),
            *(hand_in_buttons(challenge, visit.now) if may_hand_in else []),
        ],
        accent=GOLD if any(entry.result for entry in theirs) else GREY,
    )


async def _progress(visit: Visit, challenge: Challenge, entry: ChallengeEntry) -> str | None:
    sent = await hand_in_store.of_entrant(visit.database, challenge.id, visit.user_id)
    pending = [each for each in sent if each.late == entry.late]
    if any(each.confirmed and not (each.arrived_at or each.late) for each in pending):
        return ON_ITS_WAY
    if any(each.confirmed for each in pending):
        return WAITING
    if pending and not entry.attempts:  # too late to confirm, and about to be dropped
        return _why_uncounted(Mark.NEVER_CONFIRMED, pending[-1].sent_at)
    if await service.game_under_way(visit.database, visit, challenge):
        return tr("You have a game under way. Play, on the challenge's card, takes you back to it.")
    if entry.uncounted:
        return _why_uncounted(entry.uncounted, entry.uncounted_at or 0)
    if not (entry.attempts or entry.late):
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


def _best_attempt(
    challenge: Challenge, entry: ChallengeEntry, now: int, *, in_full: bool
) -> list[Part]:
    if entry.attempts > 1 and not entry.result and challenge.is_held_back(now):
        # Which of two attempts got nearer would tell a good move from a bad one.
        return [tr("None of your attempts has solved it yet. The nearest to the goal counts.")]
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
    if in_full:
        parts += _in_detail(challenge, entry)
    if entry.hidden and not entry.late:
        parts.append(
            "-# "
            + tr(
                "You aren't on this challenge's standings: a manager took you off, or you deleted "
                "your data after entering."
            )
        )
    return parts


def _in_detail(challenge: Challenge, entry: ChallengeEntry) -> list[Part]:
    parts: list[Part] = []
    if entry.reached and entry.wrong_peg is not None:
        facts = entry.puzzle, entry.moves or 0, challenge.par, entry.reached
        parts += findings(Verdict(Outcome.UNFINISHED, *facts, [], wrong_peg=entry.wrong_peg))
    elif fault := entry.fault:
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
    if entry.bugs:
        parts += [*likely_cause(entry.bugs), [explain_button(entry.puzzle.discs)]]
    if entry.peg_reading:
        pegs = escape(verbatim(entry.peg_reading))
        # Translators: {pegs} is such as "Paris=A, Oslo=B, Rome=C".
        parts.append("-# " + tr("Your pegs were read as {pegs}.", pegs=pegs))
    if entry.kept_moves and (kept := len(entry.kept_moves.split())) != entry.moves:
        parts.append(
            "-# "
            + trn(
                "Its review covers the first {n} move.",
                "Its review covers the first {n} moves.",
                kept,
            )
        )
    return parts


async def _looking_back(
    visit: Visit, challenge: Challenge, theirs: list[ChallengeEntry]
) -> list[Button]:
    buttons: list[Button] = []
    for entry in theirs:
        if await reviewing.has_review(visit, challenge, entry):
            label = tr("Review late work") if buttons else tr("Review")
            verb = Verb.MY_LATE_REVIEW if entry.late else Verb.MY_REVIEW
            buttons.append(button(label, challenge, verb, ButtonStyle.primary))
    if theirs or challenge.deal is not Deal.INDIVIDUAL:
        puzzle = theirs[0].puzzle if theirs else challenge.puzzle
        buttons.append(Button(tr("Solution"), ShowSolution(puzzle)))
    return buttons
