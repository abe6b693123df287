"""Playing turn by turn. Dailies and races use the same game, card and buttons."""
