"""A game's buttons: a key for each pair of pegs, and the controls under them."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import Button
from bot.games.coach import can_be_called
from bot.games.kinds import Kind
from db.games import SavedGame
from hanoi import Move, Rules
from hanoi.language.text import tr
from hanoi.play.game import Deed
from hanoi.position import PEG_LETTERS, arrow

# Makes the action for a verb: a pair of pegs such as AC, a deed, or one of these.
Tapper = Callable[[str], Action]
MORE, BACK, TYPE, CONFIRMED = "more", "back", "type", "!"

_ROW_ON_A_PHONE = 3
CONTROLS = {
    Deed.UNDO: tr("Undo"),
    Deed.HINT: tr("Hint"),
    # Translators: a button that switches on advice for the rest of the game.
    Deed.COACH: tr("Coach me"),
    Deed.RESTART: tr("Restart"),
    Deed.END: tr("Give up"),
}
_LABELS = {TYPE: tr("Type moves"), MORE: tr("More…"), BACK: tr("Back")} | CONTROLS


def control_rows(saved: SavedGame, tap: Tapper, more: bool) -> list[list[Button]]:
    """One row of three, or after More… the rest. A contest keeps its costly Hint out of the way."""

    def buttons(*verbs: str) -> list[Button]:
        return [Button(_LABELS[verb], tap(verb)) for verb in verbs]

    hints: list[str] = [Deed.HINT] if Kind.of(saved).hints else []
    shown, hidden = ([TYPE], hints) if Kind.of(saved).is_contest else (hints, [TYPE])
    if can_be_called(saved):
        hidden = [Deed.COACH, *hidden]
    if more:
        return in_rows(buttons(Deed.RESTART, Deed.END), buttons(*hidden, BACK))
    undo = Button(CONTROLS[Deed.UNDO], tap(Deed.UNDO), disabled=saved.game.last.undo_to is None)
    return [[undo, *buttons(*shown, MORE)]]


def move_rows(saved: SavedGame, tap: Tapper, hint: Move | None) -> list[list[Button]]:
    rules = saved.game.puzzle.rules
    legal = {move[1:] for move in rules.legal_moves(saved.game.last.position)}

    def button(pair: tuple[int, int], label: str, verb: str) -> Button:
        style = ButtonStyle.success if hint and hint[1:] == pair else ButtonStyle.primary
        return Button(label, tap(verb), style, disabled=pair not in legal)

    return [[button(*key) for key in row] for row in _keypad(rules)]


@cache
def _keypad(rules: Rules) -> list[list[tuple[tuple[int, int], str, str]]]:
    """Each key's pegs, label and verb, in rows. There is a row for each peg, where that fits."""
    rows = [list(row) for _, row in groupby(sorted(rules.pairs), key=lambda pair: pair[0])]
    if len(rules.pairs) <= _ROW_ON_A_PHONE:
        rows = [sorted(rules.pairs)]
    elif (hub := rules.centre) is not None:  # the moves to it, and then those from it
        rows = [[pair for pair in sorted(rules.pairs) if pair[side] == hub] for side in (1, 0)]
    return [
        [(pair, arrow(*pair), PEG_LETTERS[pair[0]] + PEG_LETTERS[pair[1]]) for pair in row]
        for row in rows
    ]


def in_rows(onward: list[Button], back: list[Button]) -> list[list[Button]]:
    return [onward + back] if len(onward + back) <= _ROW_ON_A_PHONE else [onward, back]
