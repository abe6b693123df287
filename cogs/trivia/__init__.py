"""Trivia rounds that a whole channel answers."""
