"""/hanoi help: the ways to play, the rules, and every command that is loaded."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from discord import ButtonStyle, app_commands

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import Card, Menu, Part, Picture, bold, describe_board
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from db.engine.database import StoreUnavailable
from hanoi import Puzzle
from hanoi.language.text import joined, tr, trc
from hanoi.notation.positions import describe_stacks
from hanoi.pictures.board import start_and_goal_png
from hanoi.rules import CLASSIC, VARIANTS

_HOME = "home"
_NOTATION = tr(
    "**Pegs** are A, B, C… from the left, and disc 1 is the smallest.\n**A move** "
    "is `AC`, `A → C` or `1 3`. Type several at once like `AC AB CB`.\n**A "
    "position**, for `from` and `to`, is one of:\n- a peg, for the whole tower: "
    "`B`\n- a peg for each disc, largest first: `ABB`\n- each peg's discs from "
    "bottom to top: `3 | 2 1 |`\nTwins are written `2a 2b | 1b | 1a`, and magnets "
    "`2N | 1S |`."
)
_DOORS_IN_A_ROW = 2  # a third would wrap on a phone, in German and Russian
_PRIVACY = tr(
    "The bot stores your Discord id, display name, username, board style, language, games, scores, "
    "rating and answers, the solutions that you hand in, and the servers they are from. For a "
    "server it stores its language, and its daily post's channel, hour, time zone, role and "
    "language. It reads a message only when someone uses Check these moves on it. "
    "`/hanoi data export` sends you all that is yours, and "
    "`/hanoi data delete` removes it. Report problems to whoever hosts this bot."
)
_RULES = joined(
    "\n",
    [
        bold(CLASSIC.title + ".") + " " + CLASSIC.in_full + " " + tr("`pegs` adds more pegs."),
        *(
            bold(each.title + ".") + " " + each.restriction
            for each in VARIANTS.values()
            if each.restriction
        ),
    ],
)
_TEXTS = {
    "rules": (tr("Sets of rules"), _RULES),
    "notation": (tr("Writing moves and positions"), _NOTATION),
    "privacy": (tr("Your data"), _PRIVACY),
}


def _pages(interaction: Interaction, command_id: int) -> dict[str, tuple[str, str]]:
    """The title and the text of each page, by its value in the menu."""
    lines: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    every = interaction.client.hanoi.walk_commands()
    commands = [each for each in every if isinstance(each, app_commands.Command)]
    for command in sorted(commands, key=lambda each: getattr(each.binding, "order", Feature.order)):
        topic = getattr(command.binding, "topic", Topic.OTHER)
        lines[Topic.MANAGE if command.extras.get("admin") else topic].append(
            f"</{command.qualified_name}:{command_id}>\n-# " + tr(command.description)
        )
    groups = {
        each.name.lower(): (each.value, joined("\n", lines[each])) for each in Topic if lines[each]
    }
    return {**groups, **_TEXTS}


async def _has_finished_nothing(visit: Visit) -> bool:
    sql = "SELECT 1 FROM games WHERE user_id = :id AND status IN ('won', 'gave up') LIMIT 1"
    try:
        return not await visit.database.fetch(sql, id=visit.user_id)
    except StoreUnavailable:
        return False  # help must still be given


def _start_and_goal() -> Picture:
    tower = Puzzle.tower(4)
    start, goal = (describe_board(CLASSIC, end) for end in (tower.start, tower.goal))
    alt = start[0] + " " + joined(". ", [tr("Goal"), *describe_stacks(tower.goal)]) + "."
    return Picture(
        "board.png",
        partial(start_and_goal_png, tower),
        alt,
        start[1] + "\n" + tr("Goal") + "\n" + goal[1],
    )


async def _card(interaction: Interaction, command_id: int, page: str) -> Card:
    pages = _pages(interaction, command_id)
    titles = {value: title for value, (title, _) in pages.items()}
    doors = [each.door for each in Feature.all_of(interaction.client) if each.door]
    if await _has_finished_nothing(visit_of(interaction)):
        doors.sort(key=lambda door: not door.is_for_newcomers)
    parts: list[Part]
    if page in pages:
        parts, titles = (
            ["## " + titles[page], pages[page][1]],
            {_HOME: trc("help page", "Start"), **titles},
        )
    else:
        parts = [
            "## " + tr("Tower of Hanoi"),
            _start_and_goal(),
            tr("Get the tower to the last peg.") + " " + CLASSIC.in_full,
            *(door.purpose for door in doors),
        ]
    buttons = [door.button._replace(style=ButtonStyle.secondary) for door in doors]
    buttons[0] = buttons[0]._replace(style=ButtonStyle.primary)
    return Card(
        *parts,
        *(buttons[at : at + _DOORS_IN_A_ROW] for at in range(0, len(buttons), _DOORS_IN_A_ROW)),
        Menu(tr("More help"), OpenHelp(command_id), titles),
    )


@dataclass(frozen=True)
class OpenHelp(Action, name="help"):
    command_id: int  # a clickable mention needs it, and only the command itself comes with it

    async def run(self, interaction: Interaction) -> None:
        card = await _card(interaction, self.command_id, chosen_value(interaction))
        await replies.edit(interaction, card)


class Help(Feature):
    topic = Topic.YOU
    order = 90

    @app_commands.command(description="Start here: the rules and the commands")
    async def help(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        await replies.send(
            interaction, await _card(interaction, int(data["id"]), _HOME), private=True
        )


setup = Help.setup
