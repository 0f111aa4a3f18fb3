"""The coach, which speaks only of hands that are over. See docs/coach.md.

`review` weighs one seat's decisions in one hand, and `words` says them. `split` adds reviews up,
`practice` makes questions, and `giving_way` keeps all of it from holding up a table.
"""
