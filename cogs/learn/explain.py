"""/hanoi explain: the recursion, one call at a time."""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, board, bold, code
from bot.interactions import Interaction
from bot.widgets.shortcuts import shortcut
from cogs.learn.course import WORKSHOP
from hanoi import Puzzle, solve
from hanoi.language.text import joined, tr, trc, trn, verbatim
from hanoi.learn.counting import tower_moves
from hanoi.learn.recursion import TowerCall, chain_to
from hanoi.position import PEG_LETTERS
from hanoi.programs import source
from hanoi.programs.program import RIGHT

_CALLS_SHOWN = 8
_STEP_LABELS = [
    trc("before the first step", "Start"),
    *(tr("Step {step}", step=step) for step in (1, 2, 3)),
]
# Translators: a button that opens the recursive call which this step makes.
_INNER_CALL_LABELS = [tr("Into step {step}", step=step) for step in (1, 3)]


@dataclass(frozen=True)
class ExplainStep(Action, name="explain"):
    owner_id: int
    discs: int
    node: int  # which call, as `chain_to` numbers them
    step: int  # 0 before the call, then 1 to 3

    async def run(self, interaction: Interaction) -> None:
        card = replace(self, owner_id=interaction.user.id).card()
        await replies.edit_own(interaction, card, self.owner_id)

    def card(self) -> Card:
        chain = chain_to(self.discs, self.node)
        call, tower = chain[-1], Puzzle.tower(self.discs)
        middle = call.aside.last_move + 1
        made = (call.moves_before, middle - 1, middle, call.last_move)[self.step]
        position = solve(tower).position_after(made)
        moved = call.discs if self.step == 2 else None
        steps = [
            (bold(f"{number}. " + words) if number == self.step else f"**{number}.** " + words)
            + " ("
            + span
            + ")"
            for number, (words, span) in enumerate(steps_of(call), 1)
        ]
        return Card(
            "## "
            + trn(
                "Move {n} disc from {source} to {target}",
                "Move {n} discs from {source} to {target}",
                call.discs,
                **_pegs(call),
            ),
            *steps,
            "\n" + (tr("After step {step}:", step=self.step) if self.step else tr("At the start:")),
            board(tower.rules, position, moved=moved, in_play=call.discs),
            *self._buttons(call),
            # Translators: calls of a recursive function.
            bold(tr("Calls that led here")),
            code(call_stack(list(map(str, chain)))),
            *(_algorithm_and_count(call) if self.node == 1 else []),
            [
                shortcut(tr("Learn"), "learn"),
                shortcut(tr("Write it"), "learn", f"lesson={WORKSHOP}"),
            ],
        )

    def _buttons(self, call: TowerCall) -> list[list[Button]]:
        start, *steps = [
            Button(label, replace(self, step=step), ButtonStyle.primary, step == self.step)
            for step, label in enumerate(_STEP_LABELS)
        ]
        inward = [
            Button(label, replace(self, node=2 * self.node + side, step=0))
            for side, label in enumerate(_INNER_CALL_LABELS)
            if call.discs > 1
        ]
        back = [start._replace(style=ButtonStyle.secondary)]
        if self.node > 1:
            caller = replace(self, node=self.node // 2, step=3 if self.node % 2 else 1)
            # Translators: a button that returns to the call that made this one.
            back.append(Button(tr("Back out"), caller))
        return [steps, inward, back]


def _pegs(call: TowerCall) -> dict[str, str]:
    return {"source": PEG_LETTERS[call.source], "target": PEG_LETTERS[call.target]}


def steps_of(call: TowerCall) -> list[tuple[str, str]]:
    """What each of the three steps does, and which moves those are."""
    aside, back = call.aside, call.back_on_top
    largest = (
        tr("Move disc {disc} from {source} to {target}", disc=call.discs, **_pegs(call)),
        _span(aside.last_move + 1, aside.last_move + 1),
    )
    if not aside.discs:
        nothing = tr("nothing to do")
        return [
            (tr("No discs to move aside"), nothing),
            largest,
            (tr("No discs to move back on top"), nothing),
        ]
    first = trn(
        "Move {n} disc aside, from {source} to {target}",
        "Move {n} discs aside, from {source} to {target}",
        aside.discs,
        **_pegs(aside),
    )
    third = trn(
        "Move {n} disc back on top, from {source} to {target}",
        "Move {n} discs back on top, from {source} to {target}",
        back.discs,
        **_pegs(back),
    )
    return [
        (first, _span(aside.moves_before + 1, aside.last_move)),
        largest,
        (third, _span(back.moves_before + 1, back.last_move)),
    ]


def _span(first: int, last: int) -> str:
    if first == last:
        # Translators: which move of the solution a step is. It stands in brackets.
        return tr("move {number}", number=first)
    return tr("moves {first} to {last}", first=first, last=last)


def call_stack(calls: list[str], *, is_endless: bool = False) -> str:
    """Each call under the one that made it."""
    lines: list[str] = [*map(verbatim, calls), *["…"] * is_endless]
    if len(lines) > _CALLS_SHOWN:
        lines[2:-5] = [trn("… {n} more call", "… {n} more calls", len(lines) - 7)]
    return joined(
        "\n",
        [f"{' ' * (depth - 1)}└ " + line if depth else line for depth, line in enumerate(lines)],
    )


def _algorithm_and_count(call: TowerCall) -> list[str]:
    discs, smaller = call.discs, tower_moves(call.discs - 1)
    return [
        tr(
            "Steps 1 and 3 are this same puzzle with one disc fewer, and so on down to no discs, "
            "where there is nothing to do."
        ),
        code(source.function(RIGHT), "python"),
        trn(
            # Translators: {sum} is arithmetic, such as 2·(2^2−1)+1 = 2·3+1.
            "Two smaller towers and one move: {sum} = **{n} move**, which is 2^{discs}−1.",
            "Two smaller towers and one move: {sum} = **{n} moves**, which is 2^{discs}−1.",
            tower_moves(discs),
            sum=joined("", [f"2·(2^{discs - 1}−1)+1 = 2·", smaller, "+1"]),
            discs=discs,
        ),
    ]
