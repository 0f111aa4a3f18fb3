"""Things that happen to a person at a table, which they did not cause.

`writing` turns the engine's events into rows, in the transaction that caused them. `reading` puts
a row into words for whoever it belongs to: at a table, or on the next page that they open.
"""
