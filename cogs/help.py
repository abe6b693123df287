"""/hanoi help: the rules, and the commands as the command tree has them."""

from discord import app_commands

from bot import replies
from bot.cards import Card
from bot.feature import Feature
from bot.interactions import Interaction

_RULES = """\
## Tower of Hanoi
Move the whole tower to the goal peg in as few moves as you can.
- Move one disc at a time.
- Take only the top disc of a peg.
- Never put a larger disc on a smaller one."""

_POSITIONS = """\
### Positions
`from` and `to` take a peg, or a position: a peg for each disc, largest first (`ABB`), or each \
peg's discs from bottom to top (`3 | 2 1 |`)."""

_PRIVACY = """\
### Your data
The bot stores your Discord id, display name, board style, games, scores and trivia answers, and \
the servers they are from. It can't read your messages. `/hanoi data export` sends it all to you, \
and `/hanoi data delete` removes it. Report problems to whoever hosts this bot."""


class Help(Feature):
    @app_commands.command(description="The rules and the commands")
    async def help(self, interaction: Interaction) -> None:
        lines = [
            f"`/{command.qualified_name}`\n-# {command.description}"
            for command in self.bot.hanoi.walk_commands()
            if isinstance(command, app_commands.Command)
        ]
        card = Card(_RULES, "### Commands", *lines, _POSITIONS, _PRIVACY)
        await replies.send(interaction, card, private=True)


setup = Help.setup
