"""The rows of rooms and hands. Begin with `room`."""

from .history import Count, Hand, HandLink, Participation, Sitting, class_bit
from .notice import Notice
from .room import ChatLine, Invitation, Room, SavedRules, Seat

__all__ = [
    "ChatLine",
    "Count",
    "Hand",
    "HandLink",
    "Invitation",
    "Notice",
    "Participation",
    "Room",
    "SavedRules",
    "Seat",
    "Sitting",
    "class_bit",
]
