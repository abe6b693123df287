"""Challenges: a puzzle that a manager sets for a whole server, as an event or as homework."""
