"""What the beginning and the end of a sitting write: its row in the lists, and the standings."""

from tables.engine.table.events import HandUndone, SittingBegan, SittingEnded
from tables.engine.table.state import leaders
from tables.models import Sitting

from . import stretches


def follow(club_id: int, room_id: int, event: SittingBegan | SittingEnded) -> None:
    if isinstance(event, SittingBegan):  # Again, if its first hand was void.
        began = Sitting(club_id=club_id, room_id=room_id, number=event.number)
        Sitting.objects.bulk_create([began], ignore_conflicts=True)
        return
    ended = Sitting.objects.filter(room_id=room_id, number=event.number)
    ended.update(hands=event.hands)
    if best := leaders(event.scores):
        tied = [score.member for score in best[1:]]
        ended.update(winner=best[0].member, tied=tied, winnings=best[0].total)
    stretches.count(room_id, event.number)


def reopen(room_id: int, event: HandUndone) -> None:
    sitting = Sitting.objects.filter(room_id=room_id, number=event.sitting)
    if event.played:
        sitting.update(hands=None, winner=None, tied=[], winnings=0)
    else:
        sitting.delete()
