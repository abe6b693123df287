"""Races: everyone plays the same scramble privately, under one public card."""
