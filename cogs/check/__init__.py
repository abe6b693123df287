"""Judging someone's own solution."""
