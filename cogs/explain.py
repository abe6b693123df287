"""/hanoi explain: the recursion, one call at a time."""

from dataclasses import dataclass, replace

from discord import ButtonStyle, app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, board, code
from bot.feature import Feature, Topic
from bot.interactions import Interaction
from bot.options import Discs
from hanoi import Puzzle, solve
from hanoi.learn.counting import tower_moves
from hanoi.learn.recursion import ALGORITHM, Call, chain_to
from hanoi.position import PEG_LETTERS
from hanoi.wording import counted

_CALLS_SHOWN = 8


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
            f"**{number}. {words}** ({span})"
            if number == self.step
            else f"**{number}.** {words} ({span})"
            for number, (words, span) in enumerate(_steps(call), 1)
        ]
        return Card(
            f"## Move {counted(call.discs, 'disc')} {_route(call)}",
            *steps,
            f"\nAfter step {self.step}:" if self.step else "\nAt the start:",
            board(tower.rules, position, moved=moved, in_play=call.discs),
            *self._buttons(call),
            "**Calls that led here**",
            code(_call_stack(chain)),
            *(_algorithm_and_count(call) if self.node == 1 else []),
        )

    def _buttons(self, call: Call) -> tuple[list[Button], list[Button]]:
        steps = [
            Button(label, replace(self, step=step), ButtonStyle.primary, step == self.step)
            for step, label in enumerate(("Start", "Step 1", "Step 2", "Step 3"))
        ]
        calls = [
            Button(label, replace(self, node=2 * self.node + side, step=0))
            for side, label in enumerate(("Into step 1", "Into step 3"))
            if call.discs > 1
        ]
        if self.node > 1:
            caller = replace(self, node=self.node // 2, step=3 if self.node % 2 else 1)
            calls.append(Button("Back out", caller))
        return steps, calls


def _route(call: Call) -> str:
    return f"from {PEG_LETTERS[call.source]} to {PEG_LETTERS[call.target]}"


def _steps(call: Call) -> list[tuple[str, str]]:
    def smaller(tower: Call, where: str) -> tuple[str, str]:
        if not tower.discs:
            return f"No discs to move {where}", "nothing to do"
        first, last = tower.moves_before + 1, tower.last_move
        span = f"move {first:,}" if first == last else f"moves {first:,} to {last:,}"
        return f"Move {counted(tower.discs, 'disc')} {where}, {_route(tower)}", span

    largest = (f"Move disc {call.discs} {_route(call)}", f"move {call.aside.last_move + 1:,}")
    return [smaller(call.aside, "aside"), largest, smaller(call.back_on_top, "back on top")]


def _call_stack(chain: list[Call]) -> str:
    lines = [str(call) for call in chain]
    if len(lines) > _CALLS_SHOWN:
        lines[2:-5] = [f"… {len(lines) - 7} more calls"]
    return "\n".join(
        f"{' ' * (depth - 1)}└ {line}" if depth else line for depth, line in enumerate(lines)
    )


def _algorithm_and_count(call: Call) -> list[str]:
    discs, smaller = call.discs, tower_moves(call.discs - 1)
    return [
        "Steps 1 and 3 are this same puzzle with one disc fewer, and so on down to no "
        "discs, where there is nothing to do.",
        code(ALGORITHM, "python"),
        f"Two smaller towers and one move: 2·(2^{discs - 1}−1)+1 = 2·{smaller:,}+1 = "
        f"**{counted(tower_moves(discs), 'move')}**, which is 2^{discs}−1.",
    ]


class Explain(Feature):
    topic = Topic.LEARN

    @app_commands.command(description="Learn the recursion, step by step")
    @app_commands.describe(discs="How many discs, from 1 to 64")
    async def explain(self, interaction: Interaction, discs: Discs) -> None:
        await replies.send(
            interaction, ExplainStep(interaction.user.id, discs, node=1, step=0).card()
        )


setup = Explain.setup
