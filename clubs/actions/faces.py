"""Faces within a club: a newcomer gets an animal that the others lack."""

from accounts import actions as people
from accounts.avatars import least_worn
from accounts.models import User
from clubs.authority import lock_club
from clubs.models import Club, Member

_PRESENT = Member.Status.ACTIVE, Member.Status.PENDING


def give_animal(user: User, club: Club) -> None:
    """To one who is about to join, and has chosen none. Call it before locking the club."""
    present = Member.objects.filter(status__in=_PRESENT).order_by("pk")
    theirs = dict(user.memberships.values_list("club", "status"))
    if user.chose_animal or theirs.get(club.pk) in _PRESENT:
        return
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    for club_id in sorted({club.pk, *theirs}):
        lock_club(club_id)
    worn = present.exclude(user=user).values_list("user__animal", flat=True)
    here = list(worn.filter(club=club))
    if user.animal not in here:
        return
    elsewhere = list(worn.filter(club__in=present.filter(user=user).values("club")))
    animal = least_worn(here, elsewhere)
    # A face that others already know them by gives way only to a rarer one.
    if not elsewhere or here.count(animal) < here.count(user.animal):
        people.update_profile(user, animal=animal)
