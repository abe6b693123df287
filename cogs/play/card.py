"""The game card, in play and once it is over."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREEN, GREY, Button, Card, Picture, board
from bot.services.fair_play import Spoiler
from bot.services.solutions import hint_for
from bot.services.visit import Visit
from cogs.play.modes import Mode
from cogs.play.review import ShowReview
from cogs.solve.pages import ShowSolution
from db.games import SavedGame
from hanoi import Move, Puzzle, Rules
from hanoi.game import Deed, Status
from hanoi.position import PEG_LETTERS, arrow
from hanoi.wording import counted, stopwatch

_ENDINGS = {
    Status.WON: "Solved",
    Status.GAVE_UP: "Gave up",
    Status.REPLACED: "Replaced by a newer game",
    Status.EXPIRED: "Out of time",
}
_LAST_DEEDS = {Deed.UNDO: "Undone. The move still counts", Deed.RESTART: "Back at the start"}


async def playing_card(visit: Visit, saved: SavedGame, tap: Callable[[str], Action]) -> Card:
    """`tap` makes the action for a verb: a pair of pegs such as AC, or the name of a deed."""
    mode, last = Mode.of(saved), saved.game.last
    hint, news = None, _LAST_DEEDS.get(last.deed, "")
    if last.move:
        news = f"Moved {last.move}"
    elif last.deed is Deed.HINT:
        hint, news = await _hint(visit, saved)
    controls = [
        Button("Undo", tap(Deed.UNDO), disabled=last.undo_to is None),
        Button("Hint", tap(Deed.HINT), disabled=not saved.terms.hints),
        Button("Restart", tap(Deed.RESTART)),
        Button("Give up", tap(Deed.END), ButtonStyle.danger),
    ]
    return Card(
        f"### {mode.title(visit, saved)}",
        _instructions(saved.game.puzzle),
        _board(saved),
        # Always two lines, so that the buttons stay where they are under a finger.
        _score(saved),
        news or "Tap a move to begin",
        *_move_rows(saved, tap, hint),
        controls,
        f"-# {mode.footnote(visit, saved)}",
        as_text=saved.prefers_text,
    )


async def ended_card(visit: Visit, saved: SavedGame) -> Card:
    mode, last = Mode.of(saved), saved.game.last
    lines, buttons = await mode.ending(visit, saved)
    won = saved.status is Status.WON
    if not won:
        buttons = [*buttons, Button("Solution", ShowSolution(saved.game.remainder))]
    perfect = saved.won_unaided and last.moves == saved.par
    return Card(
        f"## {_ENDINGS[saved.status]}{' in par! 🎉' if perfect else ''}",
        mode.title(visit, saved),
        _board(saved),
        _score(saved) + (_result(saved) if won else ""),
        *lines,
        [*buttons, Button("Review", ShowReview(saved.id))],
        accent=GOLD if perfect else GREEN if won else GREY,
    )


def _instructions(puzzle: Puzzle) -> str:
    peg = puzzle.goal.tower_peg
    goal = "the discs to match the goal" if peg is None else f"every disc to {PEG_LETTERS[peg]}"
    rule = f"Move {goal}, one at a time, never a larger on a smaller."
    return f"{rule} {puzzle.rules.restriction}".strip()


def _board(saved: SavedGame) -> Picture:
    puzzle, last = saved.game
    moved = last.move.disc if last.move else None
    return board(puzzle.rules, last.position, goal=puzzle.goal, moved=moved)


def _score(saved: SavedGame) -> str:
    return f"**Moves: {saved.game.last.moves:,}** · Par: {saved.par:,}"


def _result(saved: SavedGame) -> str:
    over = saved.game.last.moves - saved.par
    time = "none, as several moves came in one message"
    if saved.time_ms is not None:
        time = stopwatch(saved.time_ms)
    return f"{f' · {over:,} over' if over else ''}\nTime: {time}"


async def _hint(visit: Visit, saved: SavedGame) -> tuple[Move | None, str]:
    try:
        solution = await hint_for(visit, saved)
    except Spoiler as refusal:
        return None, str(refusal)
    return solution[0], f"💡 Hint: {solution[0].arrow} · {counted(solution.length, 'move')} to go"


def _move_rows(
    saved: SavedGame, tap: Callable[[str], Action], hint: Move | None
) -> list[list[Button]]:
    rules = saved.game.puzzle.rules
    legal = {move[1:] for move in rules.legal_moves(saved.game.last.position)}

    def button(pair: tuple[int, int]) -> Button:
        style = ButtonStyle.success if hint and hint[1:] == pair else ButtonStyle.primary
        verb = PEG_LETTERS[pair[0]] + PEG_LETTERS[pair[1]]
        return Button(arrow(*pair), tap(verb), style, disabled=pair not in legal)

    return [[button(pair) for pair in row] for row in _keypad(rules)]


@cache
def _keypad(rules: Rules) -> list[list[tuple[int, int]]]:
    """Rows of at most three, which is what a phone has room for."""
    by_peg = [list(pairs) for _, pairs in groupby(rules.pairs, key=lambda pair: pair[0])]
    if rules.pegs > 3:
        return by_peg
    if len(set(map(len, by_peg))) == 1:  # each peg's moves can stand in a column under it
        return [list(row) for row in zip(*by_peg, strict=True)]
    rightward = [(source, target) for source, target in rules.pairs if source < target]
    return [rightward, [pair for pair in rules.pairs if pair not in rightward]]
