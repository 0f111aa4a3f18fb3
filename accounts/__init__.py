"""People: accounts, guests and friends. Begin with `models`, then `actions`."""
