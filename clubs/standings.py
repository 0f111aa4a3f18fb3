"""Who is ahead, from play between people alone."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import models
from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from common import sql

from .models import Club, Member, Tally


class Period(models.TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    SEASON = "season", _("Season")
    ALL = "all", _("All time")


def count_hand(
    club: Club, nets: Mapping[int, int], from_bots: Mapping[int, int], *, is_scored: bool
) -> None:
    """Add a hand to the standings.

    `nets` has those who were compared with another person, and what they won from people.
    """
    day = sql.day(club.today()), club.season, is_scored
    rows = [(member, *day, 1, int(net > 0), net, 0) for member, net in nets.items()]
    rows += [(member, *day, 0, 0, 0, net) for member, net in from_bots.items() if net]
    sql.add_to(Tally, "member_id day season is_scored", "hands wins net from_bots", rows)


def standings(club: Club, period: Period, season: int | None = None) -> QuerySet[Member]:
    """Members with `hands`, `wins` and `net`, best first. A week starts on Monday.

    They are of chips, or of points while the club keeps scores only.
    """
    today = club.today()
    within = {
        Period.DAY: Q(tallies__day=today),
        Period.WEEK: Q(tallies__day__gte=today - timedelta(days=today.weekday())),
        Period.SEASON: Q(tallies__season=season or club.season),
        Period.ALL: Q(tallies__isnull=False),
    }[period]
    counted = Q(tallies__hands__gt=0, tallies__is_scored=club.scores_only)
    members = club.members.filter(within, counted).select_related("user")
    totals = members.annotate(
        hands=Sum("tallies__hands"), wins=Sum("tallies__wins"), net=Sum("tallies__net")
    )
    return totals.order_by("-net", "pk")
