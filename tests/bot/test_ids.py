import importlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.client import EXTENSIONS
from bot.ids import Identified
from hanoi import Position, Puzzle
from hanoi.rules import VARIANTS

# Old messages keep their ids for good, so these only ever grow.
IDS = {
    "animate:zz:classic.3.A.C": "Animate",
    "answer:zz:1:2": "Choose",
    "begin-daily:zz": "BeginDaily",
    "solution:twins.4.2a2b|1b|1a.|2b2a|1a1b": "ShowSolution",
    "cancel": "Cancel",
    "check:4-pegs.3.A.D": "CheckPasted",
    "download:cyclic.3.4.9": "DownloadMoves",
    "erase": "Erase",
    "explain:zz:4:1:0": "ExplainStep",
    "game:zz:5:AC": "Tap",
    "goto:zz:review:zz": "AskWhere",
    "jump:zz:board:classic/3:week": "Jump",
    "help:zz": "OpenHelp",
    "next-puzzle": "NextPuzzle",
    "try-again:zz": "TryAgain",
    "period:zz:board:daily:all:zz": "TurnPeriod",
    "show-board:board:daily:all:zz": "ShowBoard",
    "challenge:zz:play": "PressChallenge",
    "hand-in:zz": "SendHandIn",
    "confirm-hand-in:zz:yy": "ConfirmHandIn",
    "cancel-hand-in:zz:yy": "CancelHandIn",
    "extend-challenge:zz:yy": "ExtendChallenge",
    "open-challenge": "OpenChallenge",
    "goto:zz:standings:zz": "AskWhere",
    "post:zz": "PlayFromPost",
    "post-off": "TurnOff",
    "follow-on:zz:1:2": "FollowOn",
    "keep": "Keep",
    "retry:zz": "Retry",
    "goto:zz:history:missed": "AskWhere",
    "history-game": "OpenReview",
    "trivia-again:zz:3:culture": "PlayAgain",
    "sprint:zz:play": "PressSprint",
    "sprint-tap:zz:zz:2:AC": "SprintTap",
    "goto:zz:sprint-standings:zz": "AskWhere",
    "line:zz:5": "PlayLine",
    "correct-line:zz": "CorrectLine",
    "share-puzzle:zz": "SharePuzzle",
    "try-it:classic.3.4.9": "TryIt",
    "post-quiet": "StopPinging",
    "move-on:zz:1": "MoveOn",
    "next-game:zz:4": "PlayNext",
    "open-board:zz:all": "OpenBoard",
    "page:N:zz:1:solve:adjacent.1s.A.C": "Turn",
    "race:zz:join": "Press",
    "remove-player:zz": "RemovePlayer",
    "replace:zz:tower:classic.3.A.C": "Replace",
    "replay:zz": "Replay",
    "reset-board:classic/3": "ResetBoard",
    "resume:zz": "Resume",
    "run:leaderboard:board=daily": "RunCommand",
    "share:zz": "Share",
    "show-review:zz": "ShowReview",
    "solution:classic.3.4.C": "ShowSolution",
}


@pytest.fixture(autouse=True)
def _every_action_loaded():
    for extension in EXTENSIONS:
        importlib.import_module(extension)


def test_every_id_that_a_message_may_hold_still_decodes():
    for custom_id, kind in IDS.items():
        action = Identified.from_custom_id(custom_id)
        assert type(action).__name__ == kind and action.custom_id.startswith(custom_id)
    assert {name for each in IDS for name in each.split(":")} >= Identified._by_name.keys()


def test_a_position_is_a_number_with_a_digit_for_each_disc():
    puzzle = Identified.from_custom_id("solution:classic.3.4.9").puzzle
    assert (str(puzzle.start), str(puzzle.goal)) == ("ABB", "BAA")


@given(
    st.sampled_from([each for each in VARIANTS.values() if each.stacking.is_classic]),
    st.integers(1, 64),
    st.randoms(),
)
def test_any_puzzle_survives_an_id(rules, discs, random):
    ends = [random.choices(range(rules.pegs), k=discs) for _ in range(2)]
    puzzle = Puzzle(rules, *(Position.from_pegs(end, rules.pegs) for end in ends))
    action = Identified._by_name["download"](puzzle)
    assert Identified.from_custom_id(action.custom_id) == action


def test_a_second_action_cannot_take_a_name():
    with pytest.raises(TypeError, match="Cancel already has the name cancel"):

        class Impostor(Identified, name="cancel"):
            pass

    assert type(Identified.from_custom_id("cancel")).__name__ == "Cancel"


@pytest.mark.parametrize("private", [False, True])
def test_a_bool_survives_an_id(private):
    action = Identified._by_name["replace"](1, "tower", Puzzle.tower(3), private)
    assert Identified.from_custom_id(action.custom_id).private is private
