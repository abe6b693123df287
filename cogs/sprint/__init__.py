"""Sprints: everyone runs the same puzzles privately, for three minutes, under one public card."""
