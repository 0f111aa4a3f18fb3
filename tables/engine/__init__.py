"""The game as pure values and functions: no I/O, no clock, and no randomness of its own.

Begin with `flow`, which changes a table, and `views`, which says what may be seen of one. The
folders read like the rule book: `cards`, `rules`, one `hand`, and the `table` that plays many.
"""
