import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi import NotationError, Puzzle, Rules
from hanoi.notation.listing import listing_file
from hanoi.play.checking import Outcome, Preview, check, preview
from tests import reference
from tests.hanoi.support import puzzle


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
@given(data=st.data())
def test_verdicts_on_random_walks_agree_with_breadth_first_search(variant, data):
    start, goal = data.draw(st.permutations(reference.positions(variant, 2)))[:2]
    distances = reference.distances_to(variant, goal)
    here, hops, first_wasted = start, [], None
    for number in range(1, data.draw(st.integers(2, 9))):
        legal = [hop for hop in reference.HOPS[variant] if reference.step(here, *hop)]
        hops.append(data.draw(st.sampled_from(legal)))
        here = reference.step(here, *hops[-1])
        if first_wasted is None and number + distances[here] > distances[start]:
            first_wasted = number

    verdict = check(puzzle(start, goal, variant), "\n".join(hops))

    solved = Outcome.SOLVED if first_wasted else Outcome.OPTIMAL
    assert verdict.outcome is (solved if here == goal else Outcome.UNFINISHED)
    assert (verdict.wasted.number if verdict.wasted else None) == first_wasted
    assert (verdict.remaining or 0) == distances[here]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("A C\n\nA C", (2, 3, "A → C", "Disc 2 can't go on disc 1.")),
        ("AC AB BA CB AB", (5, 1, "A → B", "Disc 2 can't go on disc 1.")),  # legal as move 2
        ("disk 2 from A to C", (1, 1, "A → C", "The top disc on A is 1, not 2.")),
        ("[[1,0,2],[2,0,1],[3,2,1]]", (3, 1, "C → B", "The top disc on C is 1, not 3.")),
        ("disc 9 to C", (1, 1, "disc 9 → C", "There is no disc 9.")),
    ],
)
def test_illegal_moves(text, fault):
    verdict = check(Puzzle.tower(3), text)
    found = verdict.illegal
    assert verdict.outcome is Outcome.ILLEGAL
    assert (found.number, found.line, str(found.move), found.reason) == fault


def test_towers_beyond_the_search_are_judged_by_their_count():
    tower = Puzzle.tower(12, rules=Rules.named("classic", 5))
    assert check(tower, listing_file(tower)).outcome is Outcome.OPTIMAL
    assert check(tower, listing_file(tower) + b"EA AE").outcome is Outcome.SOLVED
    unfinished = check(tower, "AB")
    assert (unfinished.outcome, unfinished.remaining) == (Outcome.UNFINISHED, None)


def test_a_preview_shows_each_end_of_the_list_and_no_move_twice():
    tower, lines = Puzzle.tower(4), [f"{a} → {b}" for _, a, b in reference.recursive(4)]
    for count, last in [(15, lines[11:]), (6, lines[4:6]), (2, [])]:
        shown = Preview(count, lines[: min(count, 4)], last, ["Pegs were read by letter."])
        assert preview(tower, "\n".join(lines[:count]).encode()) == shown


def test_a_preview_goes_on_past_an_illegal_move_and_refuses_what_cannot_be_read():
    assert preview(Puzzle.tower(3), "AC AC BA").first == ["A → C", "A → C", "B → A"]
    with pytest.raises(NotationError, match="Line 2"):
        preview(Puzzle.tower(3), "A C\nA")
