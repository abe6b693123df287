"""/hanoi train, and its section of /hanoi stats."""

from discord import app_commands
from discord.app_commands import Range

from bot.cards import Part
from bot.deferral import PRIVATE
from bot.feature import Door, Feature, Topic
from bot.games import saved_games
from bot.games.buttons import send_game
from bot.interactions import Interaction, visit_of
from bot.options import choices, rules_from_options
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.training import games, service  # noqa: F401 (importing games registers its kinds)
from cogs.training.progress import RatingBoard, stats_parts
from cogs.training.rules import LEVELS
from hanoi.language.text import tr


class Train(Feature):
    topic = Topic.PLAY
    order = 30
    door = Door(shortcut(tr("Train"), "train"), tr("**Train**: get better, with a coach."))
    boards = (RatingBoard(),)
    stats_order = 50

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        is_shown = await saved_games.shows_everywhere(visit, user_id)
        so_far = is_shown and await service.progress_of(visit.database, user_id)
        return stats_parts(so_far) if so_far else []

    @app_commands.command(description="Short puzzles at your level, with a rating", extras=PRIVATE)
    @app_commands.describe(rules="Practise one set of rules", pegs="4 practises four pegs")
    @app_commands.choices(rules=choices(*dict.fromkeys(rules.name for rules in LEVELS)))
    async def train(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pegs: Range[int, 3, 4] | None = None,
    ) -> None:
        chosen = rules_from_options(rules, pegs)
        saved = await service.open_puzzle(visit_of(interaction), chosen)
        is_other = chosen not in (None, saved.game.puzzle.rules)
        note = (
            tr("Finish your open puzzle first, and then choose other rules.") if is_other else None
        )
        await send_game(interaction, saved, note=note)


setup = Train.setup
