"""The game, on the standard library alone: no I/O, no clock, no randomness of its own."""
