"""Ready-made parts of a card, each with the buttons that work it."""
