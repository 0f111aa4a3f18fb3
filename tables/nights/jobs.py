from celery import shared_task

from . import rounds

LOOK_SECONDS = 2


@shared_task
def look_at_nights() -> None:
    for night_id in rounds.due():
        advance_night.apply_async((night_id,), expires=LOOK_SECONDS)


@shared_task
def advance_night(night_id: int) -> None:
    rounds.advance(night_id)
