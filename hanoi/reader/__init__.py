"""Finds the moves in what a program prints, whatever its language or layout."""
