"""What the bot does unasked: keeping public cards up to date, and whatever else falls due."""
