"""The client, its command line, and what the cogs share."""
