"""The rows that the lists of sittings are made from."""

from tables.engine.table.events import SittingBegan, SittingEnded
from tables.models import Sitting


def follow(club_id: int, room_id: int, event: SittingBegan | SittingEnded) -> None:
    if isinstance(event, SittingBegan):  # Again, if its first hand was void.
        began = Sitting(club_id=club_id, room_id=room_id, number=event.number)
        Sitting.objects.bulk_create([began], ignore_conflicts=True)
        return
    best = max(event.scores, key=lambda score: score.total, default=None)
    ended = Sitting.objects.filter(room_id=room_id, number=event.number)
    ended.update(hands=event.hands)
    if best and best.total > 0:
        ended.update(winner=best.member, winnings=best.total)
