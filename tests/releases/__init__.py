"""The databases that releases left behind, which every later one must open whole.

Each is a backup with rows in every table, written by that release's own code on the simulated
Discord. Format 4 is from commit 10e94a1, 9 from 159e3ad, and 16 from a9893f5.
"""
