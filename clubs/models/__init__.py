"""A club's rows. Begin with `club`."""

from .club import AdminAct, Club, Invite, LastSeen, Member, ReturnLink, Tally
from .ledger import Account, Charge, ChargeTotal, Debt, Draw, Reason, Transfer
from .rewards import ClassName, LuckCard, Progress, Task

__all__ = [
    "Account",
    "AdminAct",
    "Charge",
    "ChargeTotal",
    "ClassName",
    "Club",
    "Debt",
    "Draw",
    "Invite",
    "LastSeen",
    "LuckCard",
    "Member",
    "Progress",
    "Reason",
    "ReturnLink",
    "Tally",
    "Task",
    "Transfer",
]
