"""What the apps above this one need to hear of. Sent inside the transaction, with `user`."""

from django.dispatch import Signal

profile_changed = Signal()
locking = Signal()
"""Sent with `users`, before `deleting` or `absorbing`: the time to take every lock in order."""
deleting = Signal()
"""A receiver may raise Refused to stop the deletion."""
absorbing = Signal()
"""`guest` has turned out to be `user`, and all that is theirs must move. It too may be Refused."""
