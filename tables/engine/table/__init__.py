"""A table over many hands: seats, sittings, clocks and votes. Begin with `state` and `commands`."""
