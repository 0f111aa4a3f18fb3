from .club import AdminAct, Club, Invite, Member, ReturnLink, Tally
from .ledger import Account, Charge, Reason, Transfer
from .rewards import ClassName, LuckCard, Progress, Task

__all__ = [
    "Account",
    "AdminAct",
    "Charge",
    "ClassName",
    "Club",
    "Invite",
    "LuckCard",
    "Member",
    "Progress",
    "Reason",
    "ReturnLink",
    "Tally",
    "Task",
    "Transfer",
]
