"""The course's questions. Each is made from a seed, and the engine gives its answers.

A function here is also told how many of its quiz's questions have been answered rightly in a row.
Seed 0 moves a tower from A to C.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.cards import bulleted
from hanoi import Move, Position, Puzzle, solve
from hanoi.coaching.aims import Aim, aims_for
from hanoi.coaching.reasons import reason_for
from hanoi.language.formats import count_of_discs
from hanoi.language.text import tr
from hanoi.learn.counting import tower_moves
from hanoi.pictures.arrows import Arrow
from hanoi.position import PEG_LETTERS
from hanoi.rules import CLASSIC

_JOURNEYS = [(0, 2), (0, 1), (1, 2), (2, 0), (1, 0), (2, 1)]  # a tower's start and its goal


class Illustration(NamedTuple):
    position: Position
    goal: Position | None = None
    arrows: tuple[Arrow, ...] = ()
    block: int = 0  # so many of the smallest discs are drawn as one piece
    in_play: int | None = None  # larger discs are faded


class LessonAnswer(NamedTuple):
    label: str
    is_right: bool
    outcome: str  # what it leads to
    scene: Illustration  # which shows that


class LessonQuestion(NamedTuple):
    text: str
    scene: Illustration
    answers: Sequence[LessonAnswer]
    notes: Sequence[str] = ()  # figures to go by, under the picture


def journey(seed: int) -> tuple[int, int]:
    return _JOURNEYS[seed % len(_JOURNEYS)]


def stacked(discs: int, largest_on: int, others_on: int) -> Position:
    return Position.from_pegs([largest_on] + [others_on] * (discs - 1))


def marked(source: int, target: int, is_right: bool) -> tuple[Arrow, ...]:
    """A ticked or a crossed arrow, unless it would lead nowhere."""
    return (Arrow(source, target, is_right),) if source != target else ()


def _bold(text: str) -> str:
    return "**" + text + "**"


def where_it_may_go(seed: int, done: int) -> LessonQuestion:
    source, free = journey(seed)
    position = stacked(2, source, 3 - source - free)

    def answer(peg: int) -> LessonAnswer:
        refusal = CLASSIC.refusal(position, source, peg)
        outcome = str(refusal) if refusal else tr("An empty peg takes any disc.")
        return LessonAnswer(
            PEG_LETTERS[peg],
            not refusal,
            outcome,
            Illustration(position, arrows=marked(source, peg, not refusal)),
        )

    text = tr(
        "You move one top disc at a time, from one peg to another. A disc may never rest on a "
        "smaller one. **Which peg can disc 2 move to?**"
    )
    return LessonQuestion(text, Illustration(position), [answer(peg) for peg in range(3)])


def _waiting_answers(position: Position, aim: Aim, goal: Position) -> list[LessonAnswer]:
    """For each peg, what comes of parking all the smaller discs there."""
    disc, (_, source, target) = aim.disc, aim.move
    larger = position.largest_first()[: position.discs - disc + 1]

    def answer(peg: int) -> LessonAnswer:
        blanks = {"disc": disc, "peg": PEG_LETTERS[peg], "target": PEG_LETTERS[target]}
        if peg == source:
            outcome = tr(
                "Anything left on {peg} lies on top of disc {disc}, so it can't be lifted.",
                **blanks,
            )
        elif peg == target:
            outcome = tr(
                "Then {peg} holds a smaller disc, so disc {disc} can't land there.", **blanks
            )
        else:
            outcome = tr("Waiting on {peg} leaves disc {disc} a clear way to {target}.", **blanks)
        is_right = peg == aim.waiting_peg
        parked = Position.from_pegs(larger + [peg] * (disc - 1))
        scene = Illustration(parked, goal, marked(source, target, is_right), in_play=disc)
        return LessonAnswer(PEG_LETTERS[peg], is_right, outcome, scene)

    return [answer(peg) for peg in range(3)]


def where_they_wait(seed: int, done: int) -> LessonQuestion:
    tower = Puzzle.tower(3, *journey(seed + done))
    aim = aims_for(tower)[0]
    lead = (
        tr("The same again, with other pegs.")
        if done
        else tr("Plan for the biggest disc first: it is the hardest to move.")
    )
    answers = _waiting_answers(tower.start, aim, tower.goal)
    return LessonQuestion(
        lead + " " + _bold(aim.question), Illustration(tower.start, tower.goal), answers
    )


def chain_of(seed: int) -> tuple[Puzzle, list[Aim]]:
    tower = Puzzle.tower(4, *journey(seed))
    return tower, aims_for(tower)


def next_link(seed: int, done: int) -> LessonQuestion:
    tower, aims = chain_of(seed)
    aim = aims[done]
    lead = (
        tr("To get them there, plan for the biggest of them.")
        if done
        else tr(
            "A block is really moved disc by disc. To find the very first move, start from the "
            "biggest disc."
        )
    )
    scene = Illustration(tower.start, tower.goal, in_play=aim.disc)
    return LessonQuestion(
        lead + " " + _bold(aim.question), scene, _waiting_answers(tower.start, aim, tower.goal)
    )


def first_move(seed: int, done: int) -> LessonQuestion:
    """A run of three has three sizes, odd and even among them, and three journeys."""
    random = Random(seed)
    sizes = [*random.sample((3, 5, 7, 9), 2), *random.sample((4, 6, 8), 2)]
    discs = random.sample(sizes, 3)[done]
    return _first_move_of(Puzzle.tower(discs, *random.sample(_JOURNEYS, 3)[done]))


def first_move_guessed(seed: int, done: int) -> LessonQuestion:
    """From the first moves of smaller towers, before the rule is told."""
    discs, pegs = 5 + seed % 3, journey(seed // 3)
    firsts = [
        count_of_discs(size) + ": " + solve(Puzzle.tower(size, *pegs))[0].arrow
        for size in range(1, 5)
    ]
    question = _first_move_of(Puzzle.tower(discs, *pegs))
    lead = tr("Here is how smaller towers begin. Look for a pattern.")
    return question._replace(text=lead + " " + question.text, notes=[bulleted(firsts)])


def _first_move_of(tower: Puzzle) -> LessonQuestion:
    discs, right = tower.discs, solve(tower)[0]
    source, target = right.source, tower.goal.peg_of(discs)
    blanks = {"discs": discs, "peg": PEG_LETTERS[right.target]}
    if right.target == target:
        rule = tr("{discs} is odd, so disc 1 goes first to the goal peg, {peg}.", **blanks)
    else:
        rule = tr("{discs} is even, so disc 1 goes first to the spare peg, {peg}.", **blanks)

    def answer(peg: int) -> LessonAnswer:
        scene, outcome = Illustration(tower.start, tower.goal), rule
        if peg == source:
            outcome = tr("Disc 1 is on {peg} already.", peg=PEG_LETTERS[peg]) + " " + rule
        elif peg != right.target:
            scene = Illustration(
                stacked(discs, source, target), tower.goal, marked(source, target, False)
            )
            dead_end = tr(
                "Starting on {peg} builds discs 1–{last} on {target}, where disc {disc} has to go.",
                peg=PEG_LETTERS[peg],
                last=discs - 1,
                target=PEG_LETTERS[target],
                disc=discs,
            )
            outcome = dead_end + " " + rule
        return LessonAnswer(PEG_LETTERS[peg], peg == right.target, outcome, scene)

    text = tr(
        # Translators: {discs} is 3 to 9. {source} and {target} are letters of pegs.
        "A tower of {discs} goes from {source} to {target}. **Where does disc 1 go first?**",
        discs=discs,
        source=PEG_LETTERS[source],
        target=PEG_LETTERS[target],
    )
    return LessonQuestion(
        text, Illustration(tower.start, tower.goal), [answer(peg) for peg in range(3)]
    )


def _scattered(seed: int) -> Puzzle:
    """Five discs, of which the largest or the two largest are home, and the next can't yet move."""
    random = Random(seed)
    goal, home = random.randrange(3), random.choice((1, 2))
    while True:
        start = Position.from_pegs([goal] * home + random.choices(range(3), k=5 - home))
        puzzle = Puzzle(CLASSIC, start, Position.tower(5, goal))
        if start.peg_of(5 - home) != goal and not aims_for(puzzle)[0].is_ready:
            return puzzle


def largest_misplaced(seed: int, done: int) -> LessonQuestion:
    puzzle = _scattered(seed)
    aim, scene = aims_for(puzzle)[0], Illustration(puzzle.start, puzzle.goal)
    goal = aim.move.target
    if done:
        return LessonQuestion(
            _bold(aim.question),
            scene._replace(in_play=aim.disc),
            _waiting_answers(puzzle.start, aim, puzzle.goal),
        )

    def answer(disc: int) -> LessonAnswer:
        shown, outcome = scene, tr("It is the largest disc that isn't home.")
        if disc > aim.disc:
            outcome = tr("Disc {disc} is home already, and never has to move.", disc=disc)
        elif disc < aim.disc:
            pegs = puzzle.start.largest_first()
            pegs[-disc] = goal
            shown = Illustration(
                Position.from_pegs(pegs), puzzle.goal, marked(*aim.move[1:], False)
            )
            outcome = tr(
                "On {peg}, disc {disc} is in the way of disc {larger}, which has to get under it.",
                peg=PEG_LETTERS[goal],
                disc=disc,
                larger=aim.disc,
            )
        return LessonAnswer(tr("Disc {disc}", disc=disc), disc == aim.disc, outcome, shown)

    text = tr(
        "These discs are scattered, and must end as a tower on {peg}. **Which disc do you plan "
        "for first?**",
        peg=PEG_LETTERS[goal],
    )
    return LessonQuestion(text, scene, [answer(disc) for disc in range(2, 6)])


def swap_for(seed: int) -> Puzzle:
    """The smallest puzzle whose largest disc moves twice."""
    source, target = journey(seed)
    return Puzzle(CLASSIC, stacked(3, source, target), stacked(3, target, source))


def the_surprise(seed: int, done: int) -> LessonQuestion:
    swap = swap_for(seed)

    def answer(move: Move) -> LessonAnswer:
        reason = reason_for(swap, move)
        outcome = (
            reason.why
            if reason
            else tr("Disc 3 steps aside, so that discs 1–2 have to move only once.")
        )
        scene = Illustration(swap.start, swap.goal, marked(move.source, move.target, not reason))
        return LessonAnswer(move.arrow, not reason, outcome, scene)

    text = tr(
        # Translators: {usual} is 7, and {par} is 5.
        "Disc 3 and the small stack must swap pegs. Taking disc 3 straight there needs {usual} "
        "moves, yet {par} will do. **How does the quick way begin?**",
        usual=2 * tower_moves(2) + 1,
        par=solve(swap).length,
    )
    return LessonQuestion(
        text,
        Illustration(swap.start, swap.goal),
        [answer(move) for move in CLASSIC.legal_moves(swap.start)],
    )
