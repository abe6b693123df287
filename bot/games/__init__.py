"""What every kind of game shares: its turns, its card, its review, and fair play."""
