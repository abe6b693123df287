"""What a player can do. Each function takes a `Visit` and returns values, with no Discord in it."""
