"""Slow work: the worker processes that do it, and sharing one result among those who ask."""
