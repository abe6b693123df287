"""Scripts for those who work on the bot. They are not installed with it."""
