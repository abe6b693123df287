"""Trivia questions: written ones from a data file, and generated ones answered by the engine."""
