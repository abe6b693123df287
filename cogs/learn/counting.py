"""The questions of the lessons on the block and on counting. `questions.py` says how they work."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from cogs.learn.questions import (
    Illustration,
    LessonAnswer,
    LessonQuestion,
    journey,
    marked,
    stacked,
)
from hanoi import Position, Puzzle, solve
from hanoi.language.text import joined, tr, verbatim
from hanoi.learn.counting import tower_moves
from hanoi.pictures.arrows import Arrow
from hanoi.position import PEG_LETTERS, arrow
from hanoi.refusals import EmptyPeg
from hanoi.rules import CLASSIC


def _block_puzzle(seed: int) -> Puzzle:
    """A block and the disc under it move just as two discs do."""
    return Puzzle.tower(2, *journey(seed))


def block_scene(discs: int, seed: int, taps: int) -> Illustration:
    pair = _block_puzzle(seed)
    position = stacked(discs, *solve(pair).position_after(taps).largest_first())
    return Illustration(position, Position.tower(discs, journey(seed)[1]), block=discs - 1)


def block_counter(discs: int, taps: int) -> str:
    moves = sum([tower_moves(discs - 1), 1, tower_moves(discs - 1)][:taps])
    return tr("Taps: {taps} · **Moves: {moves}**", taps=taps, moves=moves)


def next_tap(discs: int, lead: str, seed: int, done: int) -> LessonQuestion:
    """One of the three taps that move a block and the disc under it."""
    pair, scene = _block_puzzle(seed), block_scene(discs, seed, done)
    solution, goal = solve(pair), PEG_LETTERS[journey(seed)[1]]
    now = solution.position_after(done)

    def answer(source: int, target: int) -> LessonAnswer:
        is_right, shown = solution[done][1:] == (source, target), scene
        if refusal := CLASSIC.refusal(now, source, target):
            outcome = (
                str(refusal)
                if isinstance(refusal, EmptyPeg)
                else tr("Disc {disc} can't go on the block, which is smaller.", disc=discs)
            )
        else:
            after = now.after(CLASSIC.move(now, source, target))
            shown = scene._replace(position=stacked(discs, *after.largest_first()))
            outcome = "" if is_right else _WASTED_TAPS[done](discs, goal)
        return LessonAnswer(
            arrow(source, target),
            is_right,
            outcome,
            shown._replace(arrows=marked(source, target, is_right)),
        )

    task = tr("**Get the whole tower to {peg}.**", peg=goal)
    answers = [answer(*pegs) for pegs in permutations(range(3), 2)]
    return LessonQuestion(lead + " " + task, scene, answers, [block_counter(discs, done)])


_WASTED_TAPS = [
    lambda disc, peg: tr(
        "With the block on {peg}, disc {disc} can't land there.", disc=disc, peg=peg
    ),
    lambda disc, peg: tr(
        "Disc {disc} had a clear way to {peg}, and now the block is in its way again.",
        disc=disc,
        peg=peg,
    ),
    lambda disc, peg: tr(
        "Disc {disc} was home on {peg}. Only the block had to join it there.", disc=disc, peg=peg
    ),
]


def _three_steps(discs: int) -> Illustration:
    """A tower, with an arrow for the block, the disc, and the block again."""
    arrows = tuple(Arrow(*move[1:]) for move in solve(Puzzle.tower(2)))
    return Illustration(Position.tower(discs), Position.tower(discs, 2), arrows, block=discs - 1)


def _counts_offered(
    random: Random, right: int, wrong: Sequence[int], outcome: str, scene: Illustration
) -> list[LessonAnswer]:
    counts = random.sample([right, *wrong], 1 + len(wrong))
    return [LessonAnswer(joined("", [count]), count == right, outcome, scene) for count in counts]


def one_more_disc(seed: int, done: int) -> LessonQuestion:
    discs = 6 + (seed + done) % 4
    block = tower_moves(discs - 1)
    outcome = tr(
        "The block goes aside, disc {disc} goes across, and the block comes back: {block} + 1 + "
        "{block} = {moves}.",
        disc=discs,
        block=block,
        moves=tower_moves(discs),
    )
    text = tr(
        # Translators: {smaller} and {discs} are 5 to 9, and {block} is 31, 63, 127 or 255.
        "A block of {smaller} discs takes {block} moves. **How many moves does this tower of "
        "{discs} take?**",
        smaller=discs - 1,
        block=block,
        discs=discs,
    )
    wrong, scene = [block + 1, 2 * block, 3 * block], _three_steps(discs)
    answers = _counts_offered(Random(seed + done), tower_moves(discs), wrong, outcome, scene)
    return LessonQuestion(text, scene._replace(arrows=()), answers)


_FORMULAS = {
    "2ⁿ − 1": lambda n: 2**n - 1,
    "2ⁿ + 1": lambda n: 2**n + 1,
    "n² − 1": lambda n: n * n - 1,
    "2n − 1": lambda n: 2 * n - 1,
}


def the_pattern(seed: int, done: int) -> LessonQuestion:
    """A count that is too far off to work up to, and then the formula."""
    random, sizes = Random(seed), range(1, 6)
    counts = joined(", ", [*map(tower_moves, sizes), "…"])
    notes = [tr("Moves for 1, 2, 3, 4, 5 discs: **{counts}**", counts=counts)]
    discs = 10 + seed % 3
    scene = Illustration(Position.tower(discs))
    if not done:
        text = tr(
            # Translators: {discs} is 10, 11 or 12.
            "Add 1 to each count below, and look for a pattern. **How many moves do {discs} discs "
            "take?**",
            discs=discs,
        )
        outcome = tr(
            "Each count is 1 short of 2, 4, 8, 16, 32… Doubling on to disc {discs} gives {power}, "
            "so it is {moves}.",
            discs=discs,
            power=2**discs,
            moves=tower_moves(discs),
        )
        wrong = [discs**2 - 1, 2**discs, 2**discs + 1]
        answers = _counts_offered(random, tower_moves(discs), wrong, outcome, scene)
        return LessonQuestion(text, scene, answers, notes)

    def answer(name: str) -> LessonAnswer:
        size = next((n for n in (4, 3) if _FORMULAS[name](n) != tower_moves(n)), None)
        outcome = size and tr(
            # Translators: {discs} is 3 or 4.
            "For {discs} discs that gives {given}, but they take {moves}.",
            discs=size,
            given=_FORMULAS[name](size),
            moves=tower_moves(size),
        )
        return LessonAnswer(
            verbatim(name), not size, outcome or "", Illustration(Position.tower(size or discs))
        )

    answers = [answer(name) for name in random.sample(list(_FORMULAS), len(_FORMULAS))]
    return LessonQuestion(
        tr("**Which formula counts the moves for n discs?**"), scene, answers, notes
    )
