"""A server's boards: all at a glance, and each in pages."""
