"""A small stand-in for Discord on 127.0.0.1, for tests and benchmarks of the real process."""
