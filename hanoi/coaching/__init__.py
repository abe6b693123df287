"""Why a move is made, why one was a mistake, and puzzles that drill the idea behind it."""
