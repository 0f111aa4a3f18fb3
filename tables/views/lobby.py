"""The home page, a club's home, and the ways from them into a room."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts import friends, ownership
from accounts.adapter import may_sign_up
from accounts.forms import GuestForm
from accounts.models import Site, User
from accounts.signin.guests import sign_in_as_guest, signed_in
from clubs import zones
from clubs.access import for_members
from clubs.actions import clubs
from clubs.actions.erasing import named_after
from clubs.ledger import books, chips, debts
from clubs.models import Account, Member
from clubs.periods import Period, span_now
from clubs.rewards import tasks
from clubs.standings import Standings
from common import limits
from common.errors import Forbidden, Refused
from common.forms import repeatable
from common.links import next_page
from common.text import as_drawn, read_id
from tables.actions import allowed_rules, games, rooms
from tables.actions.club_wide import scores_only
from tables.engine.rules import rules_file
from tables.engine.rules.house import PRESETS, Rules
from tables.models import Room, Seat
from tables.models.room import IDLE_AFTER
from tables.notices.reading import of_user
from tables.notices.writing import mark_seen

from .access import asks_for_real_cards, to_new_room

MOST_ROOMS_LISTED = 60
MOST_SUGGESTED = 3
IN_USE_FOR = timedelta(hours=3)


def _open_rooms() -> QuerySet[Room]:
    seats = Prefetch("seats", Seat.objects.select_related("member__user"))
    return (
        Room.objects.exclude(code=None)
        .select_related("host__user", "club")
        .prefetch_related(seats, games.with_names("club__"))
        .order_by("-pk")
    )


def _tables_of(user: User) -> list[Room]:
    """A user's rooms, latest first: where they sit, where their clubs play, what they host."""
    seats = Seat.objects.filter(room=OuterRef("pk"))
    rooms = _open_rooms().annotate(
        is_mine=Exists(seats.filter(member__user=user)),
        has_people=Exists(seats.exclude(member__status=Member.Status.BOT)),
    )
    theirs = user.memberships.filter(status=Member.Status.ACTIVE)
    in_use = Q(has_people=True, locked=False, used_at__gt=timezone.now() - IN_USE_FOR)
    lately = rooms.filter(in_use | Q(host__user=user), club__in=theirs.values("club"), match=None)
    is_put_away = Q(real_cards=True, used_at__lt=timezone.now() - IDLE_AFTER)  # Its seats stay.
    seated = rooms.filter(seats__member__user=user).exclude(is_put_away)
    return [
        *seated.order_by("-used_at", "-pk"),
        *lately.filter(is_mine=False).order_by("-has_people", "-used_at", "-pk")[:MOST_SUGGESTED],
    ]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


def _home(
    request: HttpRequest, code_error: Refused | None = None, guest_form: GuestForm | None = None
) -> HttpResponse:
    site = Site.get()
    context: dict[str, object] = {
        "site": site,
        "is_unopened": not (site.owner_id or request.user.pk or User.objects.exists()),
        "guest_form": guest_form or GuestForm(),
        "code_error": code_error,
        **dict.fromkeys(("host", "default_rules")),
        **dict.fromkeys(("memberships", "tables", "invitations", "requests"), ()),
    }
    if (user := request.user).is_authenticated:
        statuses = Member.Status.ACTIVE, Member.Status.PENDING, Member.Status.DECLINED
        memberships = user.memberships.filter(status__in=statuses).select_related("club")
        invitations = user.invitations.exclude(room__code=None).defer("room__state")
        host = rooms.usual_host(user)
        context |= {
            "memberships": memberships.annotate(chips=books.MEMBERS_CHIPS).order_by("pk"),
            "host": host,
            "default_rules": host and host.club.saved_rules.filter(is_default=True).first(),
            "tables": _tables_of(user),
            "invitations": invitations.select_related("sender", "room__host__user"),
            "requests": friends.friendships(user).filter(asked=user, accepted=False).count(),
        }
    status = code_error.status if code_error else 400 if guest_form else 200
    return render(request, "tables/home.html", context, status=status)


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    preset = _preset(request)
    if not request.user.is_authenticated:
        if not (may_sign_up(request) and Site.get().lets_found(request.user)):
            raise Forbidden("This server is by invitation. Ask a friend for a link.")
        if not (form := GuestForm(request.POST)).is_valid():
            return _home(request, guest_form=form)
        sign_in_as_guest(request, form.cleaned_data["nickname"])
    user, zone = signed_in(request), zones.known(request.POST.get("time_zone", ""))
    host = rooms.usual_host(user)
    if host is None or ("own_club" in request.POST and not host.is_owner):
        ownership.require_founder(user)
        host = clubs.found(user, named_after(user.name), zone)
    return _open(request, host, preset)


def _open(request: HttpRequest, host: Member, preset: Rules | None) -> HttpResponse:
    rules = allowed_rules.within_caps(host, preset) if preset else rooms.usual_rules_for(host)
    room = rooms.open_room(host, rules, real_cards=asks_for_real_cards(request))
    if rules.is_scored:  # Real cards alone say nothing of whether the club wants chips.
        scores_only.follow_first_room(room)
    return to_new_room(request, room)


def _preset(request: HttpRequest) -> Rules | None:
    name = as_drawn(request.POST.get("preset", "")[:100])
    if name and name not in PRESETS:
        raise Refused("Use one of: %(choices)s.", choices=", ".join(PRESETS))
    return PRESETS.get(name)


def join_by_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    try:
        room = rooms.find_by_code(request.POST.get("code", ""), limits.address(request))
    except Refused as refusal:
        return _home(request, refusal)
    return repeatable(redirect(room))


@login_required
@require_POST
def dismiss_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    signed_in(request).invitations.filter(pk=invitation_id).delete()
    return redirect("home")


@login_required
@require_POST
def dismiss_notices(request: HttpRequest) -> HttpResponse:
    mine = list(signed_in(request).memberships.values_list("pk", flat=True))
    mark_seen(mine, filter(None, map(read_id, request.POST.get("notices", "").split())))
    if up_to := read_id(request.POST.get("up_to", "")):
        mark_seen(
            mine, of_user(signed_in(request)).filter(pk__lte=up_to).values_list("pk", flat=True)
        )
    return redirect(next_page(request) or "home")


@for_members
@require_safe
def club_home(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    context = {
        "me": me,
        "rooms": _open_rooms().filter(club=club)[:MOST_ROOMS_LISTED],
        "default_rules": club.saved_rules.filter(is_default=True).first(),
        "wallet": books.available(Account.wallet(me.pk)),
        "chips": books.chips_of(me.pk),
        "relief": chips.relief_due(club, me.pk),
        "standings": Standings(club, span_now(club, Period.SEASON)).lines(0, 5),
        "owed": debts.owed_by(me.pk),
        "only_rules": allowed_rules.approved(club) if me.is_held_to_saved_rules else None,
        "events": tasks.upcoming(club),
        "lines": tasks.lines_of(club, me.pk),
        "waiting": club.members.filter(status=Member.Status.PENDING).count() if me.is_admin else 0,
    }
    return render(request, "tables/club.html", context)


@for_members
@require_POST
def new_club_room(request: HttpRequest, me: Member) -> HttpResponse:
    if "saved" not in request.POST:
        return _open(request, me, _preset(request))
    saved = allowed_rules.approved(me.club).filter(pk=read_id(request.POST["saved"]) or 0).first()
    if saved is None:
        raise Refused("Those saved rules have been deleted.")
    return _open(request, me, rules_file.from_dict(saved.rules))
