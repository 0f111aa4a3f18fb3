"""Work on more rows than one transaction should hold, such as all of a person's rooms.

A request stores it, and after its own commit takes the first step, on the newest rows. That is all
that most clubs ever need. A job goes on with the rest, even after a crash.
Begin with `doing.chore`.
"""
