"""Challenges: what a manager does with one, and what an entrant does."""
