"""A club's pages. Each checks who is asking with `clubs.access`, and calls an action."""
