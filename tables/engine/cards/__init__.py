"""Cards, decks, the shuffle and the odds. Begin with `classes`, then `judging`."""
