"""One hand, from the choice of a banker to the payments. Begin with `state`, then `play`."""
