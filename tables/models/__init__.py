from .history import Count, Hand, HandLink, Participation, class_bit
from .room import ChatLine, Invitation, Room, SavedRules, Seat

__all__ = [
    "ChatLine",
    "Count",
    "Hand",
    "HandLink",
    "Invitation",
    "Participation",
    "Room",
    "SavedRules",
    "Seat",
    "class_bit",
]
