"""What the tables need to hear of. Sent inside the transaction."""

from django.dispatch import Signal

members_gone = Signal()
"""`members` have left their club, or were removed or banned."""
