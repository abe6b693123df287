"""The course: eight lessons, each a few exercises, in the order of a teacher with a wooden set."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.cards import bulleted
from cogs.learn import counting, questions
from cogs.learn.questions import Illustration, LessonQuestion
from hanoi import Position, Puzzle
from hanoi.language.formats import duration
from hanoi.language.text import joined, tr, trn
from hanoi.learn.counting import tower_moves
from hanoi.position import PEG_LETTERS
from hanoi.rules import CLASSIC


class Moral(NamedTuple):
    """What an exercise has shown."""

    text: str
    scene: Illustration | None = None
    onward: str = tr("Continue")


class Quiz(NamedTuple):
    """Passed by so many right answers in a row. A wrong one starts it again, with another seed."""

    ask: Callable[[int, int], LessonQuestion]
    in_a_row: int = 1
    moral: Callable[[int], Moral] | None = None  # given the seed
    opens_plainly: bool = False  # with a tower from A to C, rather than at random
    shows_the_run: bool = False  # how many are right so far


class Practice(NamedTuple):
    """A game, which is passed by solving it."""

    kind: str
    puzzle: Puzzle
    task: str
    moral: str
    names_steps: bool = False


class Chapter(NamedTuple):
    title: str
    exercises: Sequence[Quiz | Practice]
    leads_to: Sequence[tuple[str, str]] = ()  # the label and the command of each button


# The kinds of game: with no help, with the aim shown and any wasted move stopped, and ranked.
UNAIDED, GUIDED, RANKED = "lesson", "guided lesson", "lesson tower"


def _blocks(discs: int, lead: str, moral: str, onward: str) -> Quiz:
    def solved(seed: int) -> Moral:
        counter = trn("Three taps: {n} move", "Three taps: {n} moves", tower_moves(discs))
        return Moral(
            "### " + counter + "\n" + moral, counting.block_scene(discs, seed, taps=3), onward
        )

    return Quiz(partial(counting.next_tap, discs, lead), 3, solved, opens_plainly=True)


def _the_chain(seed: int) -> Moral:
    tower, aims = questions.chain_of(seed)
    links = [
        tr("Disc {disc} must reach {peg}.", disc=aim.disc, peg=PEG_LETTERS[aim.move.target])
        for aim in aims
    ]
    move = aims[-1].move
    text = joined(
        "\n",
        [
            bulleted(links),
            tr(
                "So the first move is **{move}**. See how the two pegs take turns?", move=move.arrow
            ),
        ],
    )
    return Moral(
        text,
        Illustration(tower.start, tower.goal, questions.marked(move.source, move.target, True)),
    )


_ODD_AND_EVEN = tr(
    "With an **odd** number of discs, disc 1 goes first to the **goal** peg. With an **even** "
    "number, it goes first to the **spare** peg."
)

COURSE = {
    1: Chapter(
        tr("The rules"),
        [
            Quiz(questions.where_it_may_go, opens_plainly=True),
            Practice(
                UNAIDED,
                Puzzle.tower(2),
                tr(
                    "Now move both discs to C. A button such as A → B moves the top disc of A to B."
                ),
                tr("That is the whole game. **Par** is the fewest moves that will do it: here, 3."),
            ),
        ],
    ),
    2: Chapter(
        tr("Free the biggest"),
        [
            Quiz(questions.where_they_wait, 2, opens_plainly=True),
            Practice(
                GUIDED,
                Puzzle.tower(3),
                tr("Now play it, from A to C. It takes three steps."),
                tr(
                    "Every tower goes like this: **the smaller discs aside, the biggest across, "
                    "the smaller discs back on top.**"
                ),
                names_steps=True,
            ),
        ],
    ),
    3: Chapter(
        tr("A stack is one piece"),
        [
            _blocks(
                4,
                tr(
                    "You can move 3 discs in 7 moves, so they are now one block that a single tap "
                    "moves."
                ),
                tr(
                    "Four discs in three taps! Now that you can move 4 discs, they can be a block "
                    "too."
                ),
                tr("One more disc"),
            ),
            _blocks(
                5,
                tr("The block is now 4 discs, and each tap on it counts 15 moves."),
                tr(
                    "The same three taps. So 5 discs can be the block for 6, and 6 for 7, and "
                    "nothing ever stops it."
                ),
                tr("Try 64 discs"),
            ),
            _blocks(
                64,
                tr("Under this block of 63 discs lies disc 64. You know what to do."),
                tr(
                    "**You have just solved 64 discs.** At one move a second, those three taps "
                    "would take {time}. Solving a problem by trusting a smaller copy of it is "
                    "called **recursion**.",
                    time=duration(tower_moves(64)),
                ),
                tr("Continue"),
            ),
        ],
    ),
    4: Chapter(
        tr("Counting"),
        [
            Quiz(
                counting.one_more_disc,
                2,
                lambda _: Moral(
                    tr(
                        "One more disc always takes **twice the moves, plus one**: the block "
                        "twice, and the disc once."
                    )
                ),
            ),
            Quiz(
                counting.the_pattern,
                2,
                lambda _: Moral(
                    tr(
                        "n discs take **2ⁿ − 1** moves. A legend has priests moving 64 golden "
                        "discs, and the world ending when they finish. Now you know why there is "
                        "no hurry."
                    )
                ),
            ),
        ],
        [(tr("The legend"), "legend")],
    ),
    5: Chapter(
        tr("The first move"),
        [
            Quiz(questions.next_link, 3, _the_chain, opens_plainly=True),
            Quiz(questions.first_move_guessed, 1, lambda _: Moral(_ODD_AND_EVEN)),
            Quiz(
                questions.first_move,
                3,
                lambda _: Moral(
                    tr(
                        "Three in a row! The rule holds for every stack that you move, and not "
                        "only for whole towers."
                    )
                ),
                shows_the_run=True,
            ),
        ],
    ),
    6: Chapter(
        tr("A whole tower"),
        [
            Practice(
                GUIDED,
                Puzzle.tower(5),
                tr(
                    "Before you move a stack, count its discs. If that is odd, disc 1 goes first "
                    "to the peg that the stack is going to, and if it is even, to the other peg."
                ),
                tr("You have moved five discs. Next come six, with nobody to stop you."),
            ),
            Practice(
                RANKED,
                Puzzle.tower(6),
                tr(
                    "This is a real game. Ask yourself where the biggest disc must go, and where "
                    "the others must wait."
                ),
                tr("You have moved six discs. Any tower is only more of the same."),
            ),
        ],
    ),
    7: Chapter(
        tr("Any position"),
        [
            Quiz(questions.largest_misplaced, 2),
            Practice(
                GUIDED,
                Puzzle(CLASSIC, Position.from_pegs([0, 1, 2, 0]), Position.tower(4, 2)),
                tr("Bring the largest misplaced disc home, and then the next largest."),
                tr(
                    "That is always the shortest way to a tower. But when the goal is scattered "
                    "too, there is a surprise."
                ),
            ),
            Quiz(questions.the_surprise, opens_plainly=True),
            Practice(
                GUIDED,
                questions.swap_for(seed=0),
                tr("Now play it, in 5 moves."),
                tr(
                    "**Sometimes the largest disc is quicker in two moves**, as that saves the "
                    "others a trip. Training and the daily are full of such puzzles."
                ),
            ),
        ],
        [(tr("Train"), "train"), (tr("Daily"), "daily")],
    ),
    8: Chapter(tr("Write it"), []),  # in the workshop
}
WORKSHOP = 8


def heading(lesson: int) -> str:
    number = tr("Lesson {number} of {total}", number=lesson, total=len(COURSE))
    return joined(" · ", [number, COURSE[lesson].title])


def slot_of(lesson: int, exercise: int) -> str:
    return f"lesson/{lesson}/{exercise}"


def place_of(slot: str) -> tuple[int, int]:
    _, lesson, exercise = slot.split("/")
    return int(lesson), int(exercise)


def lesson_for(discs: int, *, gave_up: bool) -> int:
    """The one that fits a tower which went badly."""
    if discs <= 3:
        return 2 if discs == 3 else 1
    return 3 if gave_up else 5  # whoever finishes knows the way, and starts stacks on wrong pegs
