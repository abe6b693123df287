"""The workshop: a learner builds the recursive function from menus, and runs it.

The program is all of its state, and travels in its buttons.
"""

from dataclasses import dataclass, replace
from itertools import islice

from discord import ButtonStyle

from bot import replies
from bot.actions import Verbs, chosen_value
from bot.cards import BLUE, GOLD, RED, Button, Card, Menu, Part, board, bulleted, code
from bot.games.solution_card import ShowSolution, animated_card
from bot.ids import UnknownButton
from bot.interactions import Interaction, visit_of
from bot.widgets.shortcuts import shortcut
from cogs.learn import store
from cogs.learn.course import WORKSHOP, heading
from cogs.learn.explain import call_stack
from cogs.learn.questions import marked
from hanoi import Move, Position, Puzzle, solve
from hanoi.attempt import Attempt
from hanoi.language.text import joined, tr, trc, trn, verbatim
from hanoi.learn.counting import tower_moves
from hanoi.pictures.animation import replay_gif
from hanoi.play.game import Game
from hanoi.position import PEG_LETTERS
from hanoi.programs import running, source
from hanoi.programs.causes import mistakes
from hanoi.programs.choices import MENUS, choices
from hanoi.programs.packing import pack, unpack
from hanoi.programs.program import BLANK, RIGHT, Program, ProgramLine
from hanoi.programs.running import Failure
from hanoi.programs.source import Language
from hanoi.rules import CLASSIC

_DISCS_RUN = 3  # by a right program, and by one that is written out whole
_LINES_OF_64 = 4
_LANGUAGE = "language"


@dataclass(frozen=True)
class Workshop(Verbs["Workshop"], name="workshop"):
    packed: str
    language: Language
    verb: str

    @staticmethod
    def on_program(program: Program = BLANK) -> "Workshop":
        return Workshop(pack(program), Language.PYTHON, "edit")

    async def load(self, interaction: Interaction) -> "Workshop":
        return self

    @property
    def program(self) -> Program:
        try:
            return unpack(self.packed)
        except ValueError:
            raise UnknownButton from None

    def button(self, label: str, verb: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, replace(self, verb=verb), style)

    def function(self, *marked: ProgramLine) -> str:
        return code(
            source.function(self.program, self.language, marked=marked), self.language.value
        )

    def languages(self) -> Menu:
        titles = {each.value: each.title for each in Language}
        return Menu(tr("Show it as a program"), replace(self, verb=_LANGUAGE), titles)

    def editing_card(self) -> Card:
        program = self.program
        # A program that came from /hanoi check can be wrong outside the function too.
        is_called_wrongly = program.outermost != RIGHT.outermost
        menus = [
            Menu(
                placeholder,
                replace(self, verb=line.value),
                {pack(each.program): each.label for each in choices(program, line, self.language)},
            )
            for line, placeholder in MENUS.items()
            if line is not ProgramLine.OUTERMOST or is_called_wrongly
        ]
        # Translators: a button that runs a program.
        run = self.button(trc("a program", "Run"), "run", ButtonStyle.success)
        return _card(
            tr("`hanoi` moves `n` discs from peg `at` to peg `to`, and `via` is the spare peg."),
            tr(
                "**Fill in your three steps:** the block aside, disc `n` across, the block back "
                "on top. The base case says when to stop."
            ),
            self.function(),
            code(source.outermost_code(program, None), self.language.value)
            if is_called_wrongly
            else None,
            *menus,
            [run._replace(disabled=bool(program.blanks))],
            None if program.blanks else self.languages(),
        )


def _card(*parts: Part, accent: int = BLUE) -> Card:
    return Card("### " + heading(WORKSHOP), *parts, accent=accent)


def _printed(move: Move) -> str:
    return verbatim(
        f"Move disc {move.disc} from {PEG_LETTERS[move.source]} to {PEG_LETTERS[move.target]}"
    )


def _output(program: Program, discs: int, most: int) -> str:
    moves = (step.move for step in islice(running.run(program, discs), most))
    return code(joined("\n", [_printed(move) for move in moves if move]))


@Workshop.on("open")
async def _open(interaction: Interaction, workshop: Workshop) -> None:
    """From another feature's card, which stays."""
    await replies.send(interaction, workshop.editing_card(), private=True)


@Workshop.on("edit")
async def _edit(interaction: Interaction, workshop: Workshop) -> None:
    await replies.edit(interaction, workshop.editing_card())


@Workshop.on(*(line.value for line in MENUS))
async def _fill_in(interaction: Interaction, workshop: Workshop) -> None:
    await _edit(interaction, replace(workshop, packed=chosen_value(interaction)))


@Workshop.on(_LANGUAGE)
async def _write_out(interaction: Interaction, workshop: Workshop) -> None:
    workshop = replace(workshop, language=Language(chosen_value(interaction)))
    whole = source.whole_program(workshop.program, _DISCS_RUN, workshop.language)
    card = _card(
        tr(
            "Here it is as a whole {language} program, to copy and run.",
            language=workshop.language.title,
        ),
        code(whole, workshop.language.value),
        [
            workshop.button(trc("a program", "Run"), "run", ButtonStyle.success),
            workshop.button(tr("Back"), "edit"),
        ],
        workshop.languages(),
    )
    await replies.edit(interaction, card)


@Workshop.on("run", "why")
async def _run(interaction: Interaction, workshop: Workshop) -> None:
    if failure := running.first_failure(workshop.program):
        await replies.edit(interaction, _failure_card(workshop, failure))
        return
    visit = visit_of(interaction)
    await store.note_passed(visit.database, visit.user_id, WORKSHOP, visit.now)
    card = _card(
        "## " + tr("It is right! 🎉"),
        workshop.function(),
        tr("It works for any number of discs. For 3, it prints:"),
        _output(workshop.program, _DISCS_RUN, tower_moves(_DISCS_RUN)),
        [workshop.button(tr("Try 64 discs"), "64", ButtonStyle.success), _next_lesson()],
        workshop.languages(),
        accent=GOLD,
    )
    await replies.edit(interaction, card)


def _next_lesson() -> Button:
    return shortcut(tr("Next lesson"), "learn", leading=True)


@Workshop.on("64")
async def _run_for_64(interaction: Interaction, workshop: Workshop) -> None:
    program = workshop.program
    card = _card(
        tr("For 64 discs, your function begins:"),
        _output(program, 64, _LINES_OF_64),
        tr(
            # Translators: {lines} is 18,446,744,073,709,551,615.
            "It would go on for **{lines} lines**, and every one would be right.",
            lines=running.lengths(program, 64)[64],
        ),
        [Button(tr("Solution"), ShowSolution(Puzzle.tower(64))), _next_lesson()],
        accent=GOLD,
    )
    await replies.edit(interaction, card)


def _failure_card(workshop: Workshop, failure: Failure) -> Card:
    """It shows what happened. What caused it waits until the learner asks."""
    printed, expected = failure.printed, failure.expected
    arrows = tuple(
        arrow
        for move, is_right in ((printed, False), (expected, True))
        if move
        for arrow in marked(move.source, move.target, is_right)
    )
    buttons = [workshop.button(tr("Change it"), "edit", ButtonStyle.primary)]
    causes: list[Part] = []
    if workshop.verb == "why":
        found = mistakes(workshop.program)
        causes = [
            workshop.function(*(each.line for each in found)),
            bulleted(each.cause.value for each in found),
        ]
    else:
        buttons.append(workshop.button(tr("Tell me why"), "why"))
    return _card(
        trn("**It goes wrong with {n} disc.**", "**It goes wrong with {n} discs.**", failure.discs),
        *_what_happened(failure),
        board(CLASSIC, failure.position, goal=Position.tower(failure.discs, 2), arrows=arrows),
        tr("The calls that were open:") if failure.calls else None,
        code(call_stack([call.written() for call in failure.calls], is_endless=failure.is_endless))
        if failure.calls
        else None,
        *causes,
        buttons,
        [workshop.button(tr("Animate"), "animate")] if failure.number > 1 else None,
        accent=RED,
    )


def _what_happened(failure: Failure) -> list[Part]:
    if failure.is_endless:
        return [tr("It calls itself for ever, and never reaches a base case.")]
    # Translators: in place of a line that a program printed, or should have printed.
    nothing = tr("(nothing more)")
    yours, right = (
        _printed(move) if move else nothing for move in (failure.printed, failure.expected)
    )
    return [
        tr("Line {number} of its output, and what that should be:", number=failure.number),
        "❌ " + yours,
        "✅ " + right,
    ]


@Workshop.on("animate")
async def _animate(interaction: Interaction, workshop: Workshop) -> None:
    if not (failure := running.first_failure(workshop.program)):
        raise UnknownButton
    visit, tower = visit_of(interaction), Puzzle.tower(failure.discs)
    game = Game.begin(tower)
    steps = game.play(
        [Attempt(move.source, move.target) for move in solve(tower)[: failure.number - 1]]
    )
    limit = replies.upload_limit(interaction)
    gif = await visit.workers.heavy.run(
        visit.user_id, replay_gif, tower, [game.last, *steps], limit
    )
    await replies.think(interaction, private=True)  # the upload alone may take seconds
    await replies.send(interaction, animated_card(tower, tr("Up to the fault"), gif), private=True)
