"""The daily: one puzzle a day, the same for everyone."""
