"""What the tables need to hear of. Sent inside the transaction."""

from django.dispatch import Signal

members_gone = Signal()
"""`members` have left their club, or were removed or banned."""
members_renamed = Signal()
"""`members` have a new name or avatar."""
rooms_limited = Signal()
"""The admin `actor` has changed what members' rooms may be played for."""
chips_put_by = Signal()
"""The admin `actor` has switched their club to scores only."""
closing = Signal()
"""`club` is left with nobody to run it, or is being deleted if `club.is_deleted`."""
applicants_changed = Signal()
"""Someone has asked to join `club`, or has been answered."""
deleted = Signal()
"""The `owner` has deleted the club, and its `members` have been seen out."""
