"""Judges someone's moves, and does so again for new ones or for another number of discs."""

from dataclasses import dataclass, replace

from discord import ButtonStyle, InteractionType

from bot import replies
from bot.actions import Action, chosen_value, typed_text, uploaded_file
from bot.cards import RED, Button, Card, Menu, Part, escape
from bot.games import fair_play, solutions
from bot.interactions import Interaction, on_private_card, visit_of
from cogs.check.cards import verdict_card
from cogs.check.moves import Given, ask_for_moves, moves_given, recently_given
from cogs.check.sharing import share_button
from hanoi import NotationError, Puzzle
from hanoi.language.text import tr, trn
from hanoi.play.checking import Outcome, Verdict, discs_shown
from hanoi.play.sizes import OtherSize

_SIZES_OFFERED = range(1, 20)  # a taller tower's moves wouldn't fit in a file


@dataclass(frozen=True)
class Checking(Action, name="check"):
    """What moves are to be judged against. As a button it opens the form, which then runs it."""

    puzzle: Puzzle
    private: int = 0
    any_peg: int = 0  # no goal was named, so a tower may end anywhere
    any_size: int = 0  # no size was named, so the puzzle is a tower that the moves will size

    async def run(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.modal_submit:
            moves = moves_given(typed_text(interaction), uploaded_file(interaction))
            await self.answer(interaction, Given(moves))
        else:
            await self.ask(interaction)

    async def ask(self, interaction: Interaction, title: str | None = None) -> None:
        await fair_play.guard(visit_of(interaction), self.puzzle)  # before they paste it all in
        # Translators: a form's title, of at most 45 characters. {puzzle} is such as "5 discs".
        sized = tr("Check {puzzle}", puzzle=self.puzzle.title)
        # Translators: a form's title, of at most 45 characters.
        usual = tr("Check your moves") if self.any_size else sized
        await ask_for_moves(interaction, self, title or usual)

    async def answer(self, interaction: Interaction, given: Given) -> None:
        card, is_verdict = await _judged(interaction, self, given)
        private = bool(self.private) or on_private_card(interaction) or not is_verdict
        await replies.send(interaction, card, private=private)

    def sized(self, discs: int) -> "Checking":
        source, target = self.puzzle.tower_pegs or (0, 0)
        tower = Puzzle.tower(discs, source, target, self.puzzle.rules)
        return replace(self, puzzle=tower, any_size=0)


@dataclass(frozen=True)
class Resize(Action, name="check-size"):
    owner_id: int
    key: int  # of the moves, among those `recently_given`
    discs: int  # 0 for the menu
    asked: Checking

    async def run(self, interaction: Interaction) -> None:
        resized = self.asked.sized(self.discs or int(chosen_value(interaction)))
        if not (given := recently_given.get(self.key)):
            # Translators: a form's title, of at most 45 characters.
            await resized.ask(interaction, tr("Give me those moves again"))
            return
        card, is_verdict = await _judged(interaction, resized, given, has_menu=not self.discs)
        if is_verdict:
            await replies.edit_own(interaction, card, self.owner_id)
        else:
            await replies.send(interaction, card, private=True)


async def _judged(
    interaction: Interaction, asked: Checking, given: Given, *, has_menu: bool = False
) -> tuple[Card, bool]:
    """The card, and whether it is a verdict rather than a question or a refusal."""

    def resize(discs: int = 0) -> Resize:
        recently_given[interaction.id] = given
        return Resize(interaction.user.id, interaction.id, discs, asked)

    visit, moves, sized = visit_of(interaction), await given.read(interaction.client), asked
    again = Button(tr("Check again"), asked)
    try:
        if asked.any_size:
            lane = visit.workers.quick if isinstance(moves, str) else visit.workers.heavy
            if not (discs := await lane.run(visit.user_id, discs_shown, moves, asked.puzzle.rules)):
                question = tr("**How many discs are these moves for?** They don't show it.")
                return Card(question, _sizes(tr("Number of discs"), resize())), False
            sized = asked.sized(discs)
        any_peg = bool(asked.any_peg)
        verdict = await solutions.verdict_for(visit, sized.puzzle, moves, any_peg=any_peg)
    except NotationError as refusal:
        interaction.extras["outcome"] = "refused"
        offer = [_offer(resize(refusal.discs))] if isinstance(refusal, OtherSize) else None
        return Card(escape(str(refusal)), offer, [again], accent=RED), False
    rows = [
        [_offer(resize(verdict.other_discs))] if verdict.other_discs else _telling(asked, verdict),
        [again] * (verdict.outcome is not Outcome.OPTIMAL)
        + ([share_button(verdict, given.message_id)] if given.message_id else []),
    ]
    more: list[Part] = [*rows]
    if asked.any_size or has_menu:
        more.append(_sizes(tr("Another number of discs"), resize()))
    card = verdict_card(sized.puzzle, verdict, *more, is_size_guessed=bool(asked.any_size))
    return card, True


def _offer(resize: Resize) -> Button:
    label = trn("Judge it for {n} disc", "Judge it for {n} discs", resize.discs)
    return Button(label, resize, ButtonStyle.primary)


def _telling(asked: Checking, verdict: Verdict) -> list[Button]:
    """The form for the run that would tell tied bugs apart."""
    if not (size := verdict.diagnosis and verdict.diagnosis.telling_size):
        return []
    label = trn("Check a run with {n} disc", "Check a run with {n} discs", size)
    return [Button(label, asked.sized(size))]


def _sizes(placeholder: str, resize: Resize) -> Menu:
    labels = {str(size): trn("{n} disc", "{n} discs", size) for size in _SIZES_OFFERED}
    return Menu(placeholder, resize, labels)
