"""Free games: a tower, a scramble or a position of the player's own."""
