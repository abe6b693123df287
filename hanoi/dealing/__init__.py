"""Making puzzles: grading them, dealing them at random, and keeping them secret."""
