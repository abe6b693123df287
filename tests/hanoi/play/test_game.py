import pytest

from hanoi import HanoiError, IllegalMove, OverLimit, Puzzle
from hanoi.attempt import Attempt
from hanoi.play.game import MAX_STEPS, Game


def played(tower, *deeds):
    steps = [Game.begin(tower).last]
    for deed in deeds:
        game = Game(tower, steps[-1])
        if deed == "undo":
            steps.append(game.undo(steps[game.last.undo_to]))
        elif deed in ("hint", "restart"):
            steps.append(getattr(game, deed)())
        else:
            steps += game.play([Attempt(ord(deed[0]) - 65, ord(deed[1]) - 65)])
    return steps


def test_undo_walks_back_past_hints_and_earlier_undos_and_keeps_the_count():
    last = played(Puzzle.tower(3), "AC", "AB", "undo", "hint", "CB", "undo", "undo")[-1]
    assert (str(last.position), last.moves, last.undo_to, last.hinted) == ("AAA", 3, None, True)
    with pytest.raises(HanoiError, match="no move to take back"):
        Game(Puzzle.tower(3), last).undo(None)


def test_moves_after_the_win_are_refused():
    with pytest.raises(IllegalMove, match=r"Move 2 of 2 .* already solved"):
        Game.begin(Puzzle.tower(1)).play([Attempt(0, 2), Attempt(2, 0)])


def test_a_full_game_can_only_be_ended():
    game = Game.begin(Puzzle.tower(3))
    game = game._replace(last=game.last._replace(revision=MAX_STEPS))
    with pytest.raises(OverLimit, match="up to 10,000"):
        game.play([Attempt(0, 2)])
    assert game.end().revision == MAX_STEPS + 1
