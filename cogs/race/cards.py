"""A race's card. It shows how many moves each racer has made, and never their board."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREY, Button, Card, bold, dotted, name_of, play_time, timestamp
from bot.widgets.standings import placing
from cogs.race.rules import MAX_RACERS, RACE_MINUTES, Phase, Race, Racer
from hanoi.language.formats import count_of_moves, listed
from hanoi.language.text import joined, tr, trc, trn
from hanoi.play.game import Status

# Makes the action for a verb, such as "join".
Presser = Callable[[str], Action]

_HOW_TO_WIN = tr("Fewest moves wins, then shortest time.")
_YOUR_CLOCK = tr("Your clock starts when you first see the puzzle.")
_SCORES_SHOWN = 2 * MAX_RACERS  # a long run of rematches can gather any number of people


def race_card(
    race: Race, press: Presser, stale_at: int | None = None, *, viewer_id: int | None = None
) -> Card:
    """`viewer_id` is given for a private copy, which can offer what only that person may do."""
    match race.phase:
        case Phase.LOBBY:
            return _lobby(race, press)
        case Phase.RUNNING:
            return _running(race, press, stale_at, viewer_id)
        case Phase.FINISHED:
            return _finished(race, press)
    return Card(
        "## " + _title(race), tr("Called off."), [Button(tr("New race"), press("new"))], accent=GREY
    )


def _title(race: Race) -> str:
    return tr("Race") if race.picks_rules else dotted(tr("Race"), race.puzzle.title)


def invitation(race: Race) -> str | None:
    if not race.invited_ids:
        return None
    mentions = _mentions(race.invited_ids)
    if race.previous_id:
        # Translators: {names} is one name or several.
        return tr("{names}, you are invited to a rematch.", names=mentions)
    # Translators: {names} is one person.
    return tr("{names}, you are challenged to a race.", names=mentions)


def summons(race: Race, user_ids: list[int], press: Presser) -> Card:
    """It notifies people who haven't begun, at the start and at the last call."""
    return Card(
        # Translators: {names} is one name or several.
        tr("{names}, the race is on.", names=_mentions(user_ids)),
        last_call(race),
        [Button(tr("Play"), press("come"), ButtonStyle.success)],
        "-# " + _YOUR_CLOCK,
        pings=user_ids,
    )


def outcome(race: Race) -> str:
    """For the card of a racer whose own game is over."""
    if race.phase is not Phase.FINISHED:
        return "⏳ " + tr("The race isn't decided yet.")
    match race.winners():
        case []:
            return tr("Nobody won the race.")
        case [winner]:
            return "🥇 " + tr("{name} won the race.", name=name_of(winner.name))
        case tied:
            return "🥇 " + tr("{names} tied for the win.", names=names_of(tied))


def names_of(racers: Sequence[Racer]) -> str:
    return listed([name_of(racer.name) for racer in racers])


def _mentions(user_ids: list[int]) -> str:
    return listed([f"<@{user_id}>" for user_id in user_ids])


def _public_answer(race: Race) -> str | None:
    if not race.on_the_way:
        return None
    return "-# " + tr(
        "This puzzle is no secret: it lies on the way to a tower, which `/hanoi solve` prints."
    )


def last_call(race: Race) -> str | None:
    if not race.start_by:
        return None
    return tr(
        "**Last call:** anyone who hasn't started by {time} is out.",
        time=timestamp(race.start_by, "T"),
    )


def end_race_buttons(race: Race, press: Presser, viewer_id: int | None) -> list[Button]:
    may_end = viewer_id and not race.why_not_end(viewer_id)
    return [Button(tr("End race"), press("end"))] if may_end else []


def _lobby(race: Race, press: Presser) -> Card:
    names = [
        tr("{name} (host)", name=name_of(racer.name))
        if racer.user_id == race.host_id
        else name_of(racer.name)
        for racer in sorted(race.racers, key=lambda racer: racer.user_id != race.host_id)
    ]
    picked = tr("The rules will be ones that every racer has played, or else the classic ones.")
    terms = trn(
        "Everyone gets the same scramble, privately and without hints, for {n} minute.",
        "Everyone gets the same scramble, privately and without hints, for {n} minutes.",
        RACE_MINUTES,
    )
    when = timestamp(race.deadline)
    start = Button(trc("a race", "Start"), press("start"), ButtonStyle.success)
    # Translators: {when} is like "in 15 minutes".
    lapses = tr("The host starts it. Otherwise it lapses {when}.", when=when)
    if race.starts_on_accepting:
        # Translators: {when} is like "in 15 minutes".
        lapses = tr(
            "It starts once the invitation is accepted. Otherwise it lapses {when}.", when=when
        )
    return Card(
        "## " + _title(race),
        invitation(race),
        _score(race),
        terms + " " + _HOW_TO_WIN + "\n",
        (picked if race.picks_rules else race.puzzle.rules.in_full) + "\n",
        # Translators: how many racers have joined, of the most that can, and who they are.
        tr(
            "**{count} of {most}:** {names}",
            count=len(names),
            most=2 if race.opponent_id else MAX_RACERS,
            names=joined(", ", names),
        ),
        # Translators: {names} is those who turned the invitation down, or left.
        tr("Not playing: {names}", names=names_of(race.declined)) if race.declined else None,
        [
            Button(tr("Join"), press("join"), ButtonStyle.primary),
            Button(trc("a race", "Leave"), press("leave")),
            *([] if race.starts_on_accepting else [start]),
        ],
        "-# " + tr("Join accepts the invitation, and Leave turns it down.")
        if race.invited_ids
        else None,
        "-# " + lapses,
        _public_answer(race),
    )


def _running(race: Race, press: Presser, stale_at: int | None, viewer_id: int | None) -> Card:
    """It gives no places, as anyone who has finished can still be overtaken."""
    closes = timestamp(race.deadline)
    return Card(
        "## " + _title(race),
        _score(race),
        race.puzzle.rules.in_full + " " + _HOW_TO_WIN + "\n",
        last_call(race),
        # Translators: {when} is like "in 30 minutes".
        tr("Press Play to see the puzzle. The race closes {when}.", when=closes) + "\n",
        *(_progress(race, racer) for _, racer in race.standings()),
        # Translators: this follows the name of a player who was invited, but hasn't joined.
        *(dotted("▫️ " + name_of(each.name), tr("can still join")) for each in race.invited),
        [
            Button(tr("Play"), press("play"), ButtonStyle.success),
            Button(tr("Refresh"), press("refresh")),
            *end_race_buttons(race, press, viewer_id),
        ],
        "-# " + _YOUR_CLOCK,
        _public_answer(race),
        "-# " + tr("After {time}, this card needs Refresh.", time=timestamp(stale_at, "t"))
        if stale_at
        else None,
    )


def _finished(race: Race, press: Presser) -> Card:
    return Card(
        "## " + tr("Standings"),
        dotted(_title(race), tr("Par: {par}", par=race.par)) + "\n",
        *(
            placing(place, racer.name, racer.moves, racer.time_ms)
            if place
            else _progress(race, racer)
            for place, racer in race.standings()
        ),
        "\n" + score if (score := _score(race)) else None,
        [
            Button(tr("Rematch"), press("rematch"), ButtonStyle.primary),
            Button(tr("My game"), press("play")),
        ],
        "-# " + tr("Fewest moves, then shortest time."),
        accent=GOLD,
    )


def _score(race: Race) -> str | None:
    """The running score, from the first rematch on."""
    if not race.previous_id:
        return None
    score: str
    match [(name_of(racer.name), wins) for racer, wins in race.score()[:_SCORES_SHOWN]]:
        case [(leader, most), (rival, fewer)]:
            score = joined(" ", [leader, bold(joined("–", [most, fewer])), rival])
        case scores:
            score = dotted(*(name + " " + bold(str(wins)) for name, wins in scores))
    # Translators: {score} is each racer's wins, such as "Ann 2–1 Bob".
    return tr("Score: {score}", score=score)


def _progress(race: Race, racer: Racer) -> str:
    name = name_of(racer.name)
    match racer.status:
        case Status.WON:
            return dotted("🏁 " + name, bold(count_of_moves(racer.moves)), play_time(racer.time_ms))
        case Status.PLAYING:
            return dotted("⏳ " + name, trn("{n} move so far", "{n} moves so far", racer.moves))
        case None if race.phase is Phase.RUNNING:
            # Translators: this follows a player's name, as do "did not play" and "gave up".
            state = tr("not started")
        case None:
            state = tr("did not play")
        case Status.GAVE_UP:
            state = tr("gave up")
        case _:
            state = tr("ran out of time")
    return dotted("▫️ " + name, state)
