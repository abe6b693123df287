"""What each release left behind, which every later one must still serve.

`format-4/` was written by commit 10e94a1 on the simulated Discord: a backup with rows in every
table, the ids on the messages that it had posted, and the example cog from its guide.
"""
