"""A set of rules, shown to someone who hasn't met it before their clock starts."""

from bot.cards import Button, Card, board
from hanoi import Rules
from hanoi.language.text import tr


def briefing_card(title: str, rules: Rules, play: Button) -> Card:
    example = rules.neighbours(rules.stacking.tower(4, 0, rules.pegs))[0]
    return Card(
        "### " + title,
        tr("**{rules} rules.**", rules=rules.title) + " " + rules.in_full,
        board(rules, example),
        "-# " + tr("That is only an example. Your clock starts when you press Play."),
        [play],
    )
