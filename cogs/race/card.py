"""A race's card. It shows how many moves each racer has made, and never their board."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREY, Button, Card, name_of, placing, play_time, timestamp
from hanoi.contests.race import MAX_RACERS, RACE_MINUTES, Phase, Race, Racer
from hanoi.play.game import Status
from hanoi.wording import counted, listed

# Makes the action for a verb, such as "join".
Presser = Callable[[str], Action]


def race_card(
    race: Race, press: Presser, stale_after: int | None = None, *, viewer_id: int | None = None
) -> Card:
    """`viewer_id` is given for a private copy, which can offer what only that person may do."""
    match race.phase:
        case Phase.LOBBY:
            return _lobby(race, press)
        case Phase.RUNNING:
            return _running(race, press, stale_after, viewer_id)
        case Phase.FINISHED:
            return _finished(race, press)
    return Card(
        f"## {_title(race)}", "Called off.", [Button("New race", press("new"))], accent=GREY
    )


def _title(race: Race) -> str:
    return "Race" if race.picks_rules else f"Race · {race.puzzle.title}"


def invitation(race: Race) -> str | None:
    if not race.invited_ids:
        return None
    mentions = listed([f"<@{user_id}>" for user_id in race.invited_ids])
    if race.previous_id:
        return f"{mentions}, you are invited to a rematch."
    return f"{mentions}, you are challenged to a race."


def last_call(race: Race) -> str | None:
    if not race.start_by:
        return None
    return f"**Last call:** anyone who hasn't started by {timestamp(race.start_by, 'T')} is out."


def end_race_buttons(race: Race, press: Presser, viewer_id: int | None) -> list[Button]:
    may_end = viewer_id and not race.why_not_end(viewer_id)
    return [Button("End race", press("end"))] if may_end else []


def _lobby(race: Race, press: Presser) -> Card:
    names = [
        name_of(racer.name) + (" (host)" if racer.user_id == race.host_id else "")
        for racer in sorted(race.racers, key=lambda racer: racer.user_id != race.host_id)
    ]
    picked = "The rules will be ones that every racer has played, or else the classic ones."
    can_decline = race.opponent_id in race.invited_ids
    return Card(
        f"## {_title(race)}",
        invitation(race),
        _score(race),
        f"Everyone gets the same scramble, privately and without hints, for "
        f"{RACE_MINUTES} minutes. Fewest moves wins, then shortest time.\n",
        f"{picked if race.picks_rules else race.puzzle.rules.in_full}\n",
        f"**{len(names)} of {2 if race.opponent_id else MAX_RACERS}:** {', '.join(names)}",
        [
            Button("Join", press("join"), ButtonStyle.primary),
            Button("Leave", press("leave")),
            Button("Start", press("start"), ButtonStyle.success),
        ],
        "-# Join accepts the invitation, and Leave turns it down." if can_decline else None,
        f"-# The host starts it. Otherwise it lapses {timestamp(race.deadline)}.",
    )


def _running(race: Race, press: Presser, stale_after: int | None, viewer_id: int | None) -> Card:
    """It gives no places, as anyone who has finished can still be overtaken."""
    return Card(
        f"## {_title(race)}",
        _score(race),
        f"{race.puzzle.rules.in_full} Fewest moves wins, then shortest time.\n",
        last_call(race),
        f"Press Play to see the puzzle. The race closes {timestamp(race.deadline)}.\n",
        *(_progress(race, racer) for _, racer in race.standings()),
        [
            Button("Play", press("play"), ButtonStyle.success),
            Button("Refresh", press("refresh")),
            *end_race_buttons(race, press, viewer_id),
        ],
        "-# Your clock starts when you first see the puzzle.",
        f"-# After {timestamp(stale_after, 't')}, this card needs Refresh."
        if stale_after
        else None,
    )


def _finished(race: Race, press: Presser) -> Card:
    return Card(
        "## Standings",
        f"{_title(race)} · Par: {race.par}\n",
        *(
            placing(place, racer.name, racer.moves, racer.time_ms)
            if place
            else _progress(race, racer)
            for place, racer in race.standings()
        ),
        f"\n{score}" if (score := _score(race)) else None,
        [
            Button("Rematch", press("rematch"), ButtonStyle.primary),
            Button("My game", press("play")),
        ],
        "-# Fewest moves, then shortest time.",
        accent=GOLD,
    )


def _score(race: Race) -> str | None:
    """The running score, from the first rematch on."""
    if not race.previous_id:
        return None
    match [(name_of(racer.name), wins) for racer, wins in race.score()]:
        case [(leader, most), (rival, fewer)]:
            return f"Score: {leader} **{most}–{fewer}** {rival}"
        case scores:
            return "Score: " + " · ".join(f"{name} **{wins}**" for name, wins in scores)


def _progress(race: Race, racer: Racer) -> str:
    name, moves = name_of(racer.name), counted(racer.moves, "move")
    match racer.status:
        case Status.WON:
            return f"🏁 {name} · **{moves}** · {play_time(racer.time_ms)}"
        case Status.PLAYING:
            return f"⏳ {name} · {moves} so far"
        case None:
            is_running = race.phase is Phase.RUNNING
            return f"▫️ {name} · not started" if is_running else f"▫️ {name} · did not play"
        case Status.GAVE_UP:
            return f"▫️ {name} · gave up"
    return f"▫️ {name} · ran out of time"
