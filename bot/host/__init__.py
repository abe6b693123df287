"""Running the bot: its command line, settings, logs, signals, command sync and checks."""
