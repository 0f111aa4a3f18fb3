"""Work on more rows than one transaction should hold, such as all of a person's rooms.

Its first step, on the newest rows, is part of the request, and is all that most clubs ever need.
Whatever is left is stored in the same transaction, and a job goes on with it, even after a crash.
Begin with `doing.chore`.
"""
