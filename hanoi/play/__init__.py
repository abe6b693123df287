"""One person's game: its steps, its kinds, its review, and the checking of a solution."""
