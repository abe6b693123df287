"""What every kind of game shares: saving, turns, finishing, reviews, fair play and solutions."""
