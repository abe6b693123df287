"""What the tests of challenges do again and again."""

import csv
import io
import re

MINUTE, HOUR = 60, 3600
TWO, CLUMSY = "AB AC BC", "AC CB AC BC"


async def set_up(boss, discs=2, title="Week 3", **options):
    return await boss.run("admin challenge", title=title, discs=discs, **options)


async def send(person, card, text=None, file=None):
    """Fill in the form, and stop at whatever comes next."""
    return await person.press(card, "Hand in") or await person.submit(text, file)


async def hand_in(person, card, text=None, file=None):
    """Fill in the form, and confirm it if asked."""
    answer = await send(person, card, text, file)
    return await person.press(answer, "Hand in") if "Cancel" in answer.buttons else answer


def form_of(card):
    """The id of the form that the card's Hand in opens."""
    return card.buttons["Hand in"]["custom_id"].replace("challenge", "hand-in").rpartition(":")[0]


def rows_of(card):
    [data] = card.files.values()
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def results(boss, card):
    return rows_of(await boss.press(card, "Results"))


async def verdicts(boss, card):
    return {row["name"]: row["verdict"] for row in await results(boss, card)}


async def ends(person, card):
    text = (await person.press(card, "As text")).text
    return tuple(re.findall(r"(?m)^(?:start|goal): (.*)", text))


async def close(boss, card):
    return await boss.press(await boss.press(card, "Close"), "Close")


async def run_chores(sim, seconds=60):
    for _ in range(seconds // 30):
        await sim.env.advance_time(30)


def podiums(sim, channel):
    return [each for each in sim.messages_in(channel) if "Final results" in each]
