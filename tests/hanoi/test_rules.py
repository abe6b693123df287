import pytest

from hanoi import IllegalMove, OverLimit, Rules
from hanoi.rules import VARIANTS
from tests import reference
from tests.hanoi.support import lettered, position


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
def test_legal_moves_agree_with_the_reference_everywhere(variant):
    rules = VARIANTS[variant]
    for letters in reference.positions(variant, 4):
        here = position(letters, rules.pegs)
        moves = rules.legal_moves(here)
        expected = {hop for hop in reference.HOPS[variant] if reference.step(letters, *hop)}
        assert {source + target for _, source, target in lettered(moves)} == expected
        for move in moves:
            assert rules.move(here, move.source, move.target) == move
            assert str(here.after(move)) == reference.replay(variant, letters, lettered([move]))


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("classic", (0, 2), "Disc 3 can't go on disc 1."),
        ("classic", (1, 0), "Peg B is empty."),
        ("classic", (2, 2), "C → C leaves the disc where it is."),
        ("classic", (2, 1, 2), "The top disc on C is 1, not 2."),
        ("cyclic", (2, 1), "C → B isn't allowed. Discs only go A → B, B → C and C → A."),
        ("adjacent", (2, 0), "C → A isn't allowed. Discs never jump between A and C."),
    ],
)
def test_an_illegal_move_says_why(variant, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        VARIANTS[variant].move(position("ACC"), *move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("name", "pegs", "reason"),
    [("cyclic", 4, "3 pegs only"), ("classic", 9, "3 to 8 pegs"), ("spiral", 3, "on offer")],
)
def test_combinations_that_are_not_offered(name, pegs, reason):
    with pytest.raises(OverLimit, match=reason):
        Rules.named(name, pegs)
