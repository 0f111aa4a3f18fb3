"""What the apps above this one need to hear of. Sent inside the transaction, with `user`."""

from django.dispatch import Signal

profile_changed = Signal()
deleting = Signal()
"""A receiver may raise Refused to stop the deletion."""
