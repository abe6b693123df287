"""Someone who has never seen the puzzle, and knows only what the cards have said so far."""

import re

from tests import reference

PEGS = set("ABC")


async def pick(person, card, placeholder, label):
    """Choose from one of a card's several menus."""
    [menu] = [each for each in card._parts(3) if each["placeholder"] == placeholder]
    [value] = [each["value"] for each in menu["options"] if each["label"] == label]
    result = await person.actor.select(card.message, [value], custom_id=menu["custom_id"])
    return person._shown(result)


async def build(person, card, **changed):
    lines = {
        "base_case": "if n == 0: return",
        "first_call": "hanoi(n-1, at, via, to)",
        "print": "print_move(n, at, to)",
        "second_call": "hanoi(n-1, via, to, at)",
    }
    for name, label in (lines | changed).items():
        await pick(person, card, "The " + name.replace("_", " "), label)
    return await person.press(card, "Run")


class Pupil:
    """Uses a rule only once a card has stated it, and until then takes the first answer offered."""

    def __init__(self, person):
        self.person, self.read, self.taps, self.misses = person, "", 0, 0

    def knows(self, words):
        return words in self.read

    async def take(self, card, until):
        while until not in card.text and until not in card.buttons:
            self.read += card.text
            self.misses += "❌" in card
            self.taps += 1
            assert self.taps < 400, card
            if "Run" in card.buttons:
                assert self.knows("the smaller discs aside, the biggest across")
                await build(self.person, card)
            else:
                label = self.choose(card)
                card = await self.person.press(
                    card, label if label in card.enabled else card.enabled[0]
                )
        return card

    def choose(self, card):
        text = card.text
        for label in ("Next lesson", "Continue", "Take it back"):
            if label in card.buttons:
                return label
        if "Par:" in text:
            return " → ".join(self.move_in_a_game(card))
        if "Taps:" in text and "A → B" in card.buttons:
            goal, position = re.search(r"tower to (\w)", text)[1], card.position
            return " → ".join(
                reference.shortest("classic", position[0] + position[-1], goal * 2)[0]
            )
        if "Which peg can disc 2" in text and self.knows("never rest on a smaller"):
            return (PEGS - set(card.position)).pop()
        if found := re.search(r"Disc (\d) must reach (\w)\. Where", text):
            return (PEGS - {card.position[-int(found[1])], found[2]}).pop()
        if (found := re.search(r"takes (\d+) moves\. \*\*How", text)) and self.knows(
            "comes back: "
        ):
            return str(2 * int(found[1]) + 1)
        if (found := re.search(r"do (\d+) discs take", text)) and self.knows("1 short of 2, 4, 8"):
            return f"{2 ** int(found[1]) - 1:,}"
        if "Which formula" in text:
            return "2ⁿ − 1"
        found = re.search(r"tower of (\d) goes from (\w) to (\w)", text)
        if found and self.knows("is odd, so disc 1") | self.knows("**odd**") | self.knows(
            "is even, so"
        ):
            return found[3] if int(found[1]) % 2 else (PEGS - {found[2], found[3]}).pop()
        if "plan for first" in text and self.knows("Plan for the biggest disc first"):
            goal = re.search(r"tower on (\w)", text)[1]
            return f"Disc {len(card.position.lstrip(goal))}"
        if "quick way" in text and self.knows("twice"):
            return card.position[0] + " → " + (PEGS - set(card.position)).pop()
        return card.enabled[0]

    def move_in_a_game(self, card):
        """Frees the biggest disc, by the aim if the card gives one."""
        position = card.position
        aim = re.search(
            r"Disc (\d) must reach (\w)(?: by way of (\w))?", card.text.partition("Aim:")[2]
        )
        disc, peg = (int(aim[1]), aim[3] or aim[2]) if aim else (len(position.lstrip("C")), "C")
        while True:
            spare = (PEGS - {position[-disc], peg}).pop()
            strays = [each for each in range(1, disc) if position[-each] != spare]
            if not strays:
                return position[-disc], peg
            disc, peg = max(strays), spare
