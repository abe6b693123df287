"""The daily post, in servers whose managers have asked for it."""
