"""Solutions: as pages of moves, as a file and as an animation."""
