"""The game card: before its clock starts, in play, and once it is over."""

from collections import defaultdict
from functools import lru_cache

from discord import ButtonStyle

from bot.cards import GOLD, GREEN, GREY, RED, Button, Card, Part, Picture, board
from bot.games.coach import aims_of, can_be_called
from bot.games.fair_play import Spoiler
from bot.games.keypad import BACK, CONFIRMED, CONTROLS, Tapper, control_rows, in_rows, move_rows
from bot.games.kinds import Coaching, Kind
from bot.games.review_card import ShowReview
from bot.games.solution_card import ShowSolution
from bot.games.solutions import hint_for
from bot.jobs.workers import Busy
from bot.visit import Visit
from db.games import SavedGame
from hanoi import Move, Rules
from hanoi.coaching import aims
from hanoi.coaching.reasons import Reason
from hanoi.language.formats import listed, stopwatch
from hanoi.language.text import tr, trc, trn
from hanoi.pictures.arrows import Arrow
from hanoi.play.game import Deed, Game, Status
from hanoi.position import PEG_LETTERS, arrow

_ENDINGS = {
    Status.WON: tr("Solved"),
    Status.GAVE_UP: tr("Gave up"),
    Status.REPLACED: tr("Replaced by a newer game"),
    Status.EXPIRED: tr("Out of time"),
    Status.MISSED: tr("Missed"),
}
_LAST_DEEDS = {
    Deed.UNDO: tr("Undone. The move still counts"),
    Deed.RESTART: tr("Back at the start"),
    Deed.COACH: tr("The coach is on"),
}
_WHAT_THE_COACH_DOES = tr(
    "The coach shows your aim and warns of a wasted move. It makes this game unranked."
)


async def playing_card(visit: Visit, saved: SavedGame, tap: Tapper, *, more: bool = False) -> Card:
    """A game in play. Lines that come and go are below the buttons, so that those never shift."""
    kind, (puzzle, last) = Kind.of(saved), saved.game
    hint = None
    if last.move:
        news = moved_line(last.move)
    elif last.deed is Deed.HINT:
        hint, news = await _hint(visit, saved)
    else:
        news = _LAST_DEEDS.get(last.deed) or task_line(saved)
    if more:
        notes = [
            puzzle.rules.basics,
            tr("✓ marks a disc that is home."),
            kind.footnote(visit, saved),
            _WHAT_THE_COACH_DOES if can_be_called(saved) else "",
        ]
    else:
        notes = [] if last.revision else [kind.opening(saved)]
        notes += [*rule_notes(saved.game), await kind.reminder(visit, saved)]
    return Card(
        "### " + kind.title(visit, saved),
        rule_line(puzzle.rules),
        board_of(saved, Arrow(hint.source, hint.target)) if hint else board_of(saved),
        _score(saved),
        news,
        await _aim_line(visit, saved),
        *move_rows(saved, tap, hint),
        *control_rows(saved, tap, more),
        *(_offer(tap) if last.revision == last.coach_offered_at and not more else []),
        *("-# " + note for note in notes if note),
        reader=saved.preferences,
    )


def confirming_card(visit: Visit, saved: SavedGame, tap: Tapper, deed: Deed) -> Card:
    """Asks before a deed. The keypad is left out, so a doubled tap can't land on the answer."""
    if deed is Deed.HINT:
        question = tr("**Take a hint?**") + " " + Kind.of(saved).price_of_a_hint
    elif deed is Deed.RESTART and Kind.of(saved).restart_keeps_count:
        question = tr("**Put the discs back at the start?** Your moves so far still count.")
    elif deed is Deed.RESTART:
        question = tr("**Start again from no moves?**")
    else:
        question = tr("**Give up?**") + " " + Kind.of(saved).price_of_giving_up
    return Card(
        "### " + Kind.of(saved).title(visit, saved),
        board_of(saved),
        _score(saved),
        question,
        [
            Button(CONTROLS[deed], tap(deed + CONFIRMED), ButtonStyle.danger),
            Button(tr("Back"), tap(BACK)),
        ],
        accent=RED,
    )


def warning_card(
    visit: Visit, saved: SavedGame, tap: Tapper, reason: Reason, unplayed: int
) -> Card:
    """What a move would lead to, with the board from before it."""
    kind, (_, source, target) = Kind.of(saved), reason.played
    # Translators: a button that withdraws the move just tapped.
    buttons = [Button(tr("Take it back"), tap(BACK), ButtonStyle.primary)]
    if kind.coaching(saved) is not Coaching.STOPS:
        verb = PEG_LETTERS[source] + PEG_LETTERS[target] + CONFIRMED
        # Translators: a button that plays the move in spite of the warning.
        buttons.append(Button(tr("Carry on"), tap(verb)))
    rest = trn(
        "The {n} move that you typed after it was not played. Type moves has kept it.",
        "The {n} moves that you typed after it were not played. Type moves has kept them.",
        unplayed,
    )
    return Card(
        "### " + kind.title(visit, saved),
        rule_line(saved.game.puzzle.rules),
        board_of(saved, Arrow(source, target, is_right=False)),
        _score(saved),
        "✋ " + reason.warning,
        buttons,
        "-# " + tr("A move that you take back here isn't counted."),
        "-# " + rest if unplayed else None,
        accent=RED,
    )


async def ended_card(visit: Visit, saved: SavedGame) -> Card:
    kind, won = Kind.of(saved), saved.status is Status.WON
    ending = await kind.ending(visit, saved)
    looking_back = [Button(trc("button", "Review"), ShowReview(saved.id))]
    if not won:
        looking_back.append(Button(tr("Solution"), ShowSolution(saved.game.remainder)))
    looking_back += ending.last_row
    return Card(
        "### " + kind.title(visit, saved),
        _heading(saved, is_loss=ending.is_loss),
        ending.picture or board_of(saved),
        _score(saved) + (_result(saved) if won else ""),
        *ending.lines,
        *in_rows(ending.buttons, looking_back if ending.looks_back else []),
        *ending.below,
        [button for each in Kind.all() for button in each.for_an_ending(saved)],
        accent=RED if ending.is_loss else GOLD if saved.is_perfect else GREEN if won else GREY,
    )


def _heading(saved: SavedGame, *, is_loss: bool) -> str:
    moves = saved.game.last.moves
    if saved.is_perfect:
        return "## " + tr("Solved in par! 🎉")
    if not (is_loss and saved.status is Status.WON):
        return "## " + _ENDINGS[saved.status]
    if moves > saved.par:
        return "## " + trn(
            "Missed: {n} move, par {par}", "Missed: {n} moves, par {par}", moves, par=saved.par
        )
    return "## " + tr("Missed: a hint was used")


@lru_cache(maxsize=256)
def moved_line(move: Move) -> str:
    # Translators: {move} is such as “disc 1: A → C”.
    return tr("Moved {move}", move=move)


def rule_line(rules: Rules) -> str | None:
    return "-# " + rules.restriction if rules.restriction else None


def rule_notes(game: Game) -> list[str]:
    """What the picture doesn't make plain: why a key is greyed, and why a disc isn't home.

    Only the largest such disc is named, so that the card still fits a phone.
    """
    rules, position = game.puzzle.rules, game.last.position
    if rules.stacking.is_classic:
        return []
    greyed = defaultdict(list)
    for pair in rules.pairs:
        if (refusal := rules.refusal(position, *pair)) and not refusal.is_obvious:
            greyed[refusal.brief].append(arrow(*pair))
    notes: list[str] = [
        # Translators: moves that are not allowed now, as in “No A → C (C is full).”
        tr("No {moves} ({reason}).", moves=listed(arrows, "or"), reason=reason)
        for reason, arrows in greyed.items()
    ]
    if lookalike := game.lookalike():
        notes.append(rules.stacking.why_not_home(*lookalike))
    return notes


def task_line(saved: SavedGame) -> str:
    peg = saved.game.puzzle.goal.tower_peg
    return (
        "🏁 " + tr("Match the goal")
        if peg is None
        else "🏁 " + tr("Move every disc to {peg}", peg=PEG_LETTERS[peg])
    )


def board_of(saved: SavedGame, *arrows: Arrow) -> Picture:
    puzzle, last = saved.game
    moved = last.move.disc if last.move else None
    return board(puzzle.rules, last.position, goal=puzzle.goal, moved=moved, arrows=arrows)


def _score(saved: SavedGame) -> str:
    return _moves_and_par(saved.game.last.moves, saved.par)


@lru_cache(maxsize=1024)  # players of one puzzle pass through the same scores
def _moves_and_par(moves: int, par: int) -> str:
    return tr("**Moves: {moves}** · Par: {par}", moves=moves, par=par)


def _result(saved: SavedGame) -> str:
    time = tr("Time: none, as several moves came in one message")
    if saved.time_ms is not None:
        time = tr("Time: {time}", time=stopwatch(saved.time_ms))
    over = saved.game.last.moves - saved.par
    # Translators: how many moves more than par were made.
    excess = " · " + trn("{n} over", "{n} over", over) if over else ""
    return excess + "\n" + time


async def _hint(visit: Visit, saved: SavedGame) -> tuple[Move | None, str]:
    try:
        to_go, chain = (await hint_for(visit, saved)).length, await aims_of(visit, saved)
    except Spoiler as refusal:
        return None, str(refusal)
    # Translators: {hint} is whole sentences, which give an aim and then the next move.
    return chain[-1].move, "💡 " + trn(
        "Hint: {hint} ({n} move to go)",
        "Hint: {hint} ({n} moves to go)",
        to_go,
        hint=aims.hint(chain),
    )


async def _aim_line(visit: Visit, saved: SavedGame) -> str | None:
    kind = Kind.of(saved)
    if kind.coaching(saved) is Coaching.OFF:
        return None
    try:
        return kind.aim_line(saved, await aims_of(visit, saved))
    except (Spoiler, Busy) as refusal:  # the move is stored, and must be shown regardless
        return str(refusal)


def _offer(tap: Tapper) -> list[Part]:
    return [
        # Translators: said to a player who has wasted many moves.
        tr("**Lost your way?**") + " " + _WHAT_THE_COACH_DOES,
        [Button(CONTROLS[Deed.COACH], tap(Deed.COACH), ButtonStyle.success)],
    ]


def briefing_card(title: str, rules: Rules, play: Button) -> Card:
    """A set of rules, for someone who hasn't met it."""
    example = rules.neighbours(rules.stacking.tower(4, 0, rules.pegs))[0]
    return Card(
        "### " + title,
        tr("**{rules} rules.**", rules=rules.title) + " " + rules.in_full,
        board(rules, example),
        "-# " + tr("That is only an example. Your clock starts when you press Play."),
        [play],
    )
