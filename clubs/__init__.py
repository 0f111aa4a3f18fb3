"""Clubs: their members, chips and rewards. Begin with `models.club`, then `actions.members`."""
