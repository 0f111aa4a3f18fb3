"""Finding out whether the database can save, by saving something.

Reading proves nothing: a locked database and one on a full disk can both be read.
"""
