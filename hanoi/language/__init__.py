"""Text for people: marked in English where it is written, and translated where a card is sent."""
