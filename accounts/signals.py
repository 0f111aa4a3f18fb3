"""What the apps above this one need to hear of. Sent inside the transaction."""

from django.dispatch import Signal

profile_changed = Signal()
"""`user` has a new name or avatar."""
