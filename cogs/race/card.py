"""A race's public card. It shows how many moves each racer has made, never where they stand."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREY, Button, Card, name_of, placing, timestamp
from bot.shortcuts import shortcut
from hanoi.contests.race import MAX_RACERS, RACE_MINUTES, Phase, Race, Racer
from hanoi.play.game import Status
from hanoi.wording import counted


def race_card(
    race: Race, press: Callable[[str], Action], stale_after: int | None, *, ping: bool = False
) -> Card:
    title = f"Race · {race.puzzle.title}"
    match race.phase:
        case Phase.LOBBY:
            return _lobby(race, title, press, ping)
        case Phase.RUNNING:
            return Card(
                f"## {title}",
                f"Press Play to see the puzzle. The race closes {timestamp(race.deadline)}.\n",
                *(_standing(race, *each) for each in race.standings()),
                [
                    Button("Play", press("play"), ButtonStyle.success),
                    Button("Refresh", press("refresh")),
                    *([Button("End race", press("end"))] if race.awaits_only_absentees else []),
                ],
                "-# Your clock starts when you first press Play.",
                f"-# After {timestamp(stale_after, 't')}, this card needs Refresh."
                if stale_after
                else None,
            )
        case Phase.FINISHED:
            return Card(
                "## Standings",
                f"{title} · Par: {race.par}\n",
                *(_standing(race, *each) for each in race.standings()),
                [
                    Button("Rematch", press("rematch"), ButtonStyle.primary),
                    Button("My game", press("play")),
                ],
                "-# Fewest moves, then shortest time.",
                accent=GOLD,
            )
    return Card(f"## {title}", "Called off.", [shortcut("New race", "race")], accent=GREY)


def _lobby(race: Race, title: str, press: Callable[[str], Action], ping: bool) -> Card:
    names = [
        name_of(racer.name) + (" (host)" if racer.user_id == race.host_id else "")
        for racer in sorted(race.racers, key=lambda racer: racer.user_id != race.host_id)
    ]
    invited = race.opponent_id if race.opponent_id and not race.racer(race.opponent_id) else None
    return Card(
        f"## {title}",
        f"<@{invited}>, you are challenged to a race." if invited else None,
        f"Everyone gets the same scramble, privately and without hints, for "
        f"{RACE_MINUTES} minutes. Fewest moves wins, then shortest time.\n",
        f"{race.puzzle.rules.in_full}\n" if race.puzzle.rules.restriction else None,
        f"**{len(names)} of {2 if race.opponent_id else MAX_RACERS}:** {', '.join(names)}",
        [
            Button("Join", press("join"), ButtonStyle.primary),
            Button("Decline" if invited else "Leave", press("leave")),
            Button("Start", press("start"), ButtonStyle.success),
        ],
        f"-# The host starts it. Otherwise it lapses {timestamp(race.deadline)}.",
        ping=invited if ping else None,
    )


def _standing(race: Race, place: int | None, racer: Racer) -> str:
    name, moves = name_of(racer.name), counted(racer.moves, "move")
    if place:
        return placing(place, racer.name, racer.moves, racer.time_ms)
    match racer.status:
        case Status.PLAYING:
            return f"⏳ {name} · {moves} so far"
        case None:
            return f"▫️ {name} · {'not started' if race.phase is Phase.RUNNING else 'did not play'}"
    return f"▫️ {name} · {'gave up' if racer.status is Status.GAVE_UP else 'ran out of time'}"
