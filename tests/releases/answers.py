"""For each release's messages, what the buttons answer when they are pressed in this order.

An answer is words on the card, or None for a form.
"""

FORMAT_4 = {
    "solved daily": {"Share": "solved it in", "Review": "1 wasted move"},
    "reminder": {"Finish it": "Moves: 2"},
    "daily": {"Hint": "hint", "A → B": "Daily #3", "Restart": "Daily #3", "Give up": "Daily #3"},
    "won tower": {"One more disc": "Moves: 2", "Review": "10 wasted moves"},
    "review": {"Next": "Page 2 of 2", "Last": "Page 2 of 2", "Go to…": None, "Replay": "13 moves"},
    "abandoned custom game": {"Solution": "5 moves", "Review": "5 to go", "New game": "Moves: 0"},
    "tower": {"A → B": "Moves: 3", "Undo": "Moves: 3", "Give up": "Moves: 3"},
    "replace question": {"Keep playing": "Moves: 3", "Start new game": "4 pegs"},
    "solution": {"First": "Page 1 of 4", "Download": "63 moves", "Animate": "63 moves"},
    "go to form": {"form": "Page 4 of 4"},
    "check form": {"form": "Optimal"},
    "lesson": {"Step 2": "After step 2", "Into step 3": "Move 3 discs from B to C"},
    "trivia": {"A": "Source", "Next question": "Whoever started"},
    "picture trivia": {"B": "Source", "Next question": "Question 2 of 10"},
    "race game": {"Standings": "🥇 Ann", "Review": "No move was wasted"},
    "standings": {"My game": "Solved", "Rematch": "Bob (host)"},
    "running race": {"Refresh": "🏁 Bob", "Play": "Moves: 0"},
    "lobby": {"Join": "2 of 2", "Start": "Only the host", "Decline": "Called off"},
    "leaderboard": {"Open a board": "Bob · **3 moves**"},
    "removal": {"Cancel": "Cancelled", "Remove scores": "Removed"},
    "reset": {"Reset board": "Emptied"},
    "deletion": {"Delete everything": "Deleted"},
}

FORMAT_9 = {
    "post": {"Play": "Daily #4"},
    "reminder": {"Finish it": "Moves: 1"},
    "solved daily": {"Share": "21 moves", "Leaderboard": "🥇 Ann", "Review": "Par: 21"},
    "rules of the daily": {"Play": "Moves: 0"},
    "more controls": {"Back": "Moves: 13", "Restart": "Moves: 13", "Give up": "Give up?"},
    "question before a hint": {"Back": "Moves: 13", "Hint": "Hint:"},
    # The hint has put these cards behind, so their buttons only bring them up to date.
    "daily": {"More…": "Moves: 13", "Undo": "Moves: 13"},
    "question before restarting": {"Restart": "Moves: 13"},
    "question before giving up": {"Give up": "Moves: 13"},
    "past daily": {"The day before": "Daily #1", "Train": "Moves: 0"},
    "lost training puzzle": {"Solution": "moves", "Review": "Par:", "Try again": "Moves: 0"},
    "warm-up": {"Next puzzle": "Moves: 0"},
    "won tower": {"One more disc": "Moves: 2", "Daily": "Moves: 21", "Review": "10 wasted moves"},
    "review": {"Next": "Page 2 of", "Go to…": None, "Replay": "23 moves", "Solution": "3 moves"},
    "abandoned twins scramble": {"Solution": "Twins", "Review": "Twins", "New game": "Moves: 0"},
    "tower": {"C → B": "Moves: 3", "Hint": "Moves: 3"},
    "replace question": {"Keep playing": "Moves: 3", "Start new game": "4 pegs"},
    "solution": {
        "First": "Page 1 of 4",
        "Previous": "Page 1 of 4",
        "Last": "Page 4 of 4",
        "Download": "63 moves",
        "Animate": "63 moves",
    },
    "go to form": {"form": "Page 4 of 4"},
    "check form": {"form": "Optimal"},
    "lesson": {"Step 2": "After step 2", "Into step 1": "from B to A", "Back out": "Move 4 discs"},
    "help": {"Learn": "Move 3 discs", "Commands, rules and more": "hanoi"},
    "trivia": {"B": "Source"},
    "trivia verdict": {"Next question": "Question 2 of 3"},
    "closed challenge": {"Standings": "🥇 Ann", "Results": "Week 2"},
    "challenge": {"Play": "Moves: 0", "As text": "start: AA", "Hand in": None, "Close": "Week 3"},
    "challenge game": {"Standings": "🥇 Ann", "Try again": "Moves: 0"},
    "puzzle as text": {"Hand in": None},
    "hand-in form": {"form": "3 moves"},
    "challenges": {"Open a challenge": "Week 3"},
    "question before closing": {"Cancel": "Cancelled", "Close": "Closed"},
    "race game": {"Standings": "🥇 Ann", "Review": "No move was wasted"},
    "standings": {"My game": "Gave up", "Rematch": "Bob (host)"},
    "running race": {"Refresh": "Dan", "Play": "Solved", "End race": "Dan"},
    "lobby": {"Join": "2 of 2", "Start": "Only the host", "Decline": "Called off"},
    "leaderboard": {"Open a board": "Bob · **3 moves**"},
    "daily board": {"Earlier": "14 moves"},
    "post setting": {"Turn off": "is off"},
    "removal": {"Remove scores": "Removed"},
    "reset": {"Reset board": "Emptied"},
    "deletion": {"Delete everything": "Deleted"},
}

ANSWERS = {4: FORMAT_4, 9: FORMAT_9}
TYPED = {"go to form": "63", "check form": "AB AC BC", "hand-in form": "AB AC BC"}
# What Ann's stats and the season's board say, before anything is pressed.
RECORDS = {
    4: (["4 games · 4 solved · 2 perfect", "treak: 2 days"], "Ann (you) · **19 points**"),
    9: (["9 games · 8 solved · 7 perfect", "treak: 3 days"], "Ann (you) · **30 points**"),
}
