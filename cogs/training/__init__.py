"""Training: short rated puzzles, always near the player's level."""
