"""/hanoi play and /hanoi move."""

import re

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import replies
from bot.cards import RED, Button, Card, Part
from bot.feature import Door, Feature, Topic
from bot.games import fair_play, saved_games, turns
from bot.games.buttons import Resume, question_card, refusal_card, send_game
from bot.games.kinds import Kind
from bot.interactions import Interaction, own_language, visit_of
from bot.options import choices, private_option, puzzle_options
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.play import service, store
from cogs.play.cards import TowerBoard, best_line, propose
from cogs.play.service import SCRAMBLE, TOWER
from db.engine.database import StoreUnavailable
from db.games import SavedGame
from hanoi import HanoiError, Rules
from hanoi.language.text import tr, translate
from hanoi.notation.positions import discs_in, parse_puzzle
from hanoi.play.game import check_playable
from hanoi.reader.reading import read_moves
from hanoi.rules import CLASSIC, VARIANTS

_DEFAULT_DISCS = {TOWER: 3, SCRAMBLE: 4}
_MAX_CHOICE = 100
_MOST_GAMES_OFFERED = 15


def _which_game(over: saved_games.GameOver) -> Card:
    rows = [[Button(Kind.of(each).name(each), Resume(each.id))] for each in over.open_games]
    return Card(str(over), *rows[:_MOST_GAMES_OFFERED], accent=RED)


def _completions(saved: SavedGame, typed: str, language: str) -> list[Choice[str]]:
    """The legal moves, after whatever whole moves have been typed."""
    puzzle, position = saved.game.puzzle, saved.game.last.position
    try:
        steps = saved.game.play(read_moves(typed, puzzle, may_infer=False).attempts)
        whole = [step.move.arrow for step in steps if step.move]
        position = steps[-1].position
    except HanoiError:
        # Part of a first move narrows the list. Anything else is left exactly as typed.
        if not (partial := re.fullmatch(r"\s*(\w?)\W*", typed)):
            return []
        return [
            Choice(
                name=translate(
                    tr("{arrow} (disc {disc})", arrow=move.arrow, disc=move.lifted), language
                ),
                value=move.arrow,
            )
            for move in puzzle.rules.legal_moves(position)
            if partial[1].upper() in ("", move.arrow[0], str(move.source + 1))
        ]
    onward = [] if position == puzzle.goal else puzzle.rules.legal_moves(position)
    # What was typed comes first, because Enter takes the first suggestion.
    lists = [whole, *([*whole, move.arrow] for move in onward)]
    texts = [", ".join(moves) for moves in lists]
    return [Choice(name=text, value=text) for text in texts if len(text) <= _MAX_CHOICE]


class Play(Feature):
    topic = Topic.PLAY
    order = 10
    door = Door(shortcut(tr("Play"), "play"), tr("**Play**: a tower, with hints."))
    boards = tuple(TowerBoard(rules) for rules in VARIANTS.values() if rules.has_leaderboards)
    stats_order = 90

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        bests = await store.bests(visit.database, visit.guild_id, user_id)
        return ["### " + tr("Personal bests"), *map(best_line, bests)] if bests else []

    @app_commands.command(description="Play a game, or resume yours")
    @app_commands.describe(
        discs="How many discs, from 1 to 10 (3 by default)",
        mode="scramble deals a random start and goal",
    )
    @app_commands.choices(mode=choices(TOWER, SCRAMBLE))
    @puzzle_options
    @private_option
    async def play(
        self,
        interaction: Interaction,
        discs: Range[int, 1, CLASSIC.max_played] | None = None,
        mode: str | None = None,
        rules: str | None = None,
        pegs: Range[int, 3, 4] | None = None,
        start: str | None = None,
        goal: str | None = None,
        private: bool | None = None,
    ) -> None:
        no_options = not any((discs, mode, rules, pegs, start, goal))
        visit = visit_of(interaction)
        if no_options and (current := await service.current(visit)):
            current = await saved_games.resume(visit, current, private=private)
            await send_game(interaction, current)
            return
        variant = Rules.named(rules or "classic", pegs)
        is_dealt = not (variant.stacking.has_towers or start or goal)
        kind = SCRAMBLE if is_dealt else mode or TOWER
        usual = next(size for size in variant.sizes_played if size >= _DEFAULT_DISCS[kind])
        discs = discs or discs_in(start or "") or discs_in(goal or "") or usual
        check_playable(variant, discs)
        if kind == TOWER:
            puzzle = parse_puzzle(discs, start, goal, variant)
            kind = service.kind_of(puzzle)
            await fair_play.guard(visit, puzzle)
        elif start or goal:
            raise HanoiError(
                tr("A scramble deals its own start and goal. Leave out “from” and “to”.")
            )
        else:
            puzzle = await service.deal_scramble(visit, variant, discs)
        await propose(interaction, kind, puzzle, private=bool(private))

    @app_commands.command(description="Type one move or many in your game")
    @app_commands.describe(moves="Such as A C, or AC AB CB. Or undo, or hint")
    async def move(self, interaction: Interaction, moves: str) -> None:
        visit = visit_of(interaction)
        try:
            saved = await turns.type_in(visit, await saved_games.in_hand(visit), moves)
        except turns.Unconfirmed as unconfirmed:
            await replies.send(interaction, question_card(visit, unconfirmed), private=True)
            return
        except turns.RefusedLine as refused:
            await replies.send(interaction, refusal_card(refused), private=True)
            return
        except saved_games.GameOver as over:
            await replies.send(interaction, _which_game(over), private=True)
            return
        try:
            await send_game(interaction, saved, supersedes=True)
        finally:
            await Kind.of(saved).changed(self.bot, saved)

    @move.autocomplete("moves")
    async def offer_moves(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            saved = await saved_games.in_hand(visit_of(interaction))
        except (HanoiError, StoreUnavailable):
            return []
        return (
            _completions(saved, typed, await own_language(interaction))
            if len(typed) <= _MAX_CHOICE
            else []
        )


setup = Play.setup
