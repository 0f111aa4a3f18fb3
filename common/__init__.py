"""Small helpers that every app uses, and that know nothing of the game."""
