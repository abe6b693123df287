"""What each release left behind, which every later one must still serve.

Each folder was written by a release's own code on the simulated Discord: a backup with rows in
every table, the ids on the messages that it had posted, and the example cog from its guide.
`format-4/` is from commit 10e94a1, and `format-9/` from 159e3ad. `answers.py` says what their
buttons must do today.
"""
