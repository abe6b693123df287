"""A race's card. It shows how many moves each racer has made, and never their board."""

from collections.abc import Callable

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
    mentions = listed([f"<@{user_id}>" for user_id in race.invited_ids])
    if race.previous_id:
        # Translators: {names} is one name or several.
        return tr("{names}, you are invited to a rematch.", names=mentions)
    # Translators: {names} is one person.
    return tr("{names}, you are challenged to a race.", names=mentions)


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
    # Translators: {when} is like "in 15 minutes".
    lapses = tr("The host starts it. Otherwise it lapses {when}.", when=timestamp(race.deadline))
    can_decline = race.opponent_id in race.invited_ids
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
        [
            Button(tr("Join"), press("join"), ButtonStyle.primary),
            Button(trc("a race", "Leave"), press("leave")),
            Button(trc("a race", "Start"), press("start"), ButtonStyle.success),
        ],
        "-# " + tr("Join accepts the invitation, and Leave turns it down.")
        if can_decline
        else None,
        "-# " + lapses,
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
        [
            Button(tr("Play"), press("play"), ButtonStyle.success),
            Button(tr("Refresh"), press("refresh")),
            *end_race_buttons(race, press, viewer_id),
        ],
        "-# " + tr("Your clock starts when you first see the puzzle."),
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
    match [(name_of(racer.name), wins) for racer, wins in race.score()]:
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
