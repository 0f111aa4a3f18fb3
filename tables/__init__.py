"""Rooms, and the hands played in them. Begin with `actions.table`, the way of every move."""
