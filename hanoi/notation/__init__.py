"""Reading and writing what people type: numbers, pegs, positions, moves and dates."""
