"""A bad value in any field of a form that is otherwise good."""

import functools
import unicodedata
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Sum
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Friendship
from clubs.actions import clubs
from clubs.models import Account, Progress, Task
from common import sql
from tables.actions import rooms
from tests.support.engine import FIXED
from tests.support.forms import form_data
from tests.support.world import PASSWORD, client_of, play_hand

NASTY = [
    "",
    " ",
    "\0",
    "a\0b",
    "-1",
    "0",
    "1.5",
    "1e9",
    "9" * 30,
    "²",
    "NaN",
    "x" * 10_000,
    "<b>",
    "%s",
    "0001-01-01",
    "9999-12-31",
    "9999-12-31T23:59",
    "\u202e",
    "../",
    "1",
]
NUL = "a\0b"
REASONS = {
    "Null characters are not allowed": "player opponent room member email login password "
    "username password1",
    "has a character that cannot be shown": "q name notice title note nickname claim/period",
    "Enter a valid date": "since until starts_at ends_at",
    "Enter a whole number": "season largest_bet most_buy_in daily_limit most_uses target "
    "within_hands reward_chips card_days days amount ending least_buy_in friend starting_chips "
    "year",
    "Select a valid choice": "hand_class reason saved_rules_only hours kind goal direction "
    "time_zone "
    "players deck banker arranging cards_seen spots five_small_sum five_small_compare me/language",
    "Please check: Preset": "preset",
    "Tick at least one member": "moderate/member act",
    "Those saved rules have been deleted": "use_saved",
    "No open room has that code": "code",
    # These fall back on a default, or count as ticked or pressed, or are not read.
    None: "before page period status next language members_open_rooms members_bring_people "
    "needs_approval allows_guests bot_hands_count card grant format sure board",
}
"""What each field says to `NUL`. Where two forms differ, the end of one's address comes first."""
REASON_OF = {field: reason for reason, fields in REASONS.items() for field in fields.split()}
DAY = "2030-01-01"
EVENT = {"kind": "event", "title": "t", "goal": "hold", "target": 1, "hand_class": "bomb"}
EVENT |= {"within_hands": 1, "starts_at": DAY, "ends_at": "2030-02-01"}
EVENT |= {"reward_chips": 1, "card_days": 1}


@functools.cache
def tables():
    return set(connection.introspection.table_names()) - {"django_session", "clubs_lastseen"}


def everything_stored():
    return {name: sql.fetch(f"SELECT * FROM {name} ORDER BY 1") for name in tables()}


def complaints(answer):
    """An error page, what the form says is wrong, and the messages for the next page."""
    said = [str(m) for m in get_messages(answer.wsgi_request) if m.level_tag == "error"]
    if answer.status_code in (400, 403, 404):
        return [*said, answer.text]
    if "_error" not in answer.text and "alert" not in answer.text.partition("<main")[2]:
        return said  # Parsing a page takes as long as drawing it.
    marked = BeautifulSoup(answer.text, "html.parser").select("[id$=_error], main [role=alert]")
    return said + [text for tag in marked if (text := tag.get_text(" ", strip=True))]


@pytest.fixture
def forms(world):
    room, club = world.room(world.owner, world.ann), f"/clubs/{world.club.pk}/"
    play_hand(room)
    Friendship.objects.create(asker=world.owner.user, asked=world.bob.user, accepted=True)
    saved, task = rooms.save_rules(world.owner, "Ours", FIXED), Task.objects.get(target=100)
    Progress.objects.filter(member=world.owner, task=task).update(count=100)
    span, bob = {"since": DAY, "until": DAY, "before": ""}, f"{club}members/{world.bob.pk}/"
    hands = {"player": world.ann.pk, "opponent": "", "room": "", "hand_class": ""}
    return [
        ("get", f"{club}hands/", hands | span),
        ("get", f"{club}ledger/", {"member": "", "reason": ""} | span),
        ("get", f"{club}members/", {"q": "", "page": "", "status": ""}),
        ("get", f"{club}standings/", {"season": "", "page": "", "period": "", "board": ""}),
        ("get", f"{club}yearbook/", {"year": ""}),
        ("get", f"{club}record/", {"before": ""}),
        ("get", f"{club}statement/", {"before": ""}),
        ("post", f"{club}settings/", {k: getattr(world.club, k) for k in clubs.SETTING_LABELS}),
        ("post", f"{club}invites/", {"hours": 1, "most_uses": 1}),
        ("post", f"{club}tasks/new/", EVENT),
        ("pay", f"{club}tasks/{task.pk}/claim/", {"period": ""}),
        ("post", f"{club}members/moderate/", {"member": world.bob.pk, "act": "mute", "status": ""}),
        ("post", bob, {"card": 1, "kind": "free", "days": 1}),
        ("pay", bob, {"grant": 1, "direction": -1, "amount": "5", "note": "x"}),
        ("post", f"{club}standings/new-season/", {"ending": 1}),
        ("post", f"{club}rules/", {"use_saved": saved.pk, "sure": ""}),
        ("post", f"{club}rules/", form_data(keep=1, keep_as="x")),
        ("post", f"{room.get_absolute_url()}invite/", {"friend": world.bob.user_id}),
        ("post", "/me/", {"nickname": "x", "language": "", "email": ""}),
        ("post", "/language/", {"language": "en", "next": "/"}),
        ("post", "/join/", {"code": room.code}),
        ("visit", "/accounts/login/", {"login": "ann", "password": PASSWORD, "next": "/"}),
        ("visit", "/accounts/signup/", {"username": "new", "password1": PASSWORD}),
    ]


def chips_by_member():
    return dict(Account.objects.values_list("member").annotate(Sum("balance")))


@pytest.fixture
def submit(world, forms):
    """It returns the complaints, checks that a refusal changed nothing, and undoes the rest."""
    client, balances = client_of(world.owner), dict(Account.objects.values_list("pk", "balance"))
    held = chips_by_member()
    client.get("/")
    before, signed_in = everything_stored(), deepcopy(client.cookies)

    def send(form, **changed):
        method, url, good = form
        sender = client_of(None) if method == "visit" else client
        client.cookies = deepcopy(signed_in)  # Without the last answer's message.
        cache.clear()
        with transaction.atomic():
            answer = (sender.get if method == "get" else sender.post)(url, good | changed)
            if said := complaints(answer):
                assert everything_stored() == before, (url, changed)
            else:
                assert answer.status_code in (200, 302), (url, changed)
            if "scores_only" in changed:  # Ticked, it sends each stack back to its wallet.
                assert chips_by_member() == held
            elif method != "pay":
                assert dict(Account.objects.values_list("pk", "balance")) == balances
            transaction.set_rollback(True)
        return said

    return send


def test_each_field_says_what_is_wrong_with_it_and_nothing_changes(forms, submit):
    for form in forms:
        _method, url, good = form
        assert submit(form) == [], url
        for field in list(good)[:11]:
            reason = REASON_OF.get(f"{url.split('/')[-2]}/{field}") or REASON_OF[field]
            said = submit(form, **{field: NUL})
            assert reason in " ".join(said) if reason else said == [], (url, field, said)


@pytest.mark.slow
def test_whatever_else_is_typed_is_either_taken_or_refused_whole(forms, submit):
    @settings(max_examples=400)
    @given(st.sampled_from(forms), st.data(), st.sampled_from(NASTY) | st.text(max_size=20))
    def any_value(form, data, value):
        submit(form, **{data.draw(st.sampled_from(sorted(form[2]))): value})

    any_value()
    for form in forms:
        for field in list(form[2])[:11]:
            for value in "9" * 30, "9999-12-31":
                submit(form, **{field: value})


@pytest.mark.parametrize(
    "path",
    [
        "/clubs/{n}/",
        "/hands/{n}/",
        "/clubs/{club}/members/{n}/",
        "/r/{token}/sittings/{n}/",
        "/r/{token}/hands/{n}/",
        "/clubs/{club}/ledger/pardon/{n}/",
    ],
)
def test_a_huge_number_in_an_address_is_refused(world, path):
    url = path.format(n="9" * 30, club=world.club.pk, token=world.room().token)
    client = client_of(world.owner)
    before = everything_stored()
    assert {client.get(url).status_code, client.post(url).status_code} <= {400, 404, 405}
    assert everything_stored() == before


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_no_field_is_normalised_before_its_length_is_checked(forms, submit, monkeypatch):
    """The time that it takes grows with the square of a run of accents."""
    normalize, longest = unicodedata.normalize, {}

    def watched(kind, text):
        longest[now] = max(longest.get(now, 0), len(text))
        return normalize(kind, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    visitors = [
        ("visit", "/rooms/new/", {"nickname": "A"}),
        ("visit", "/played-before/", {"code": "1"}),
    ]
    for form in *forms, *visitors:
        for field in form[2]:
            now = form[1], field
            submit(form, **{field: "a" + "\u0301\u0316" * 1500})
    assert longest
    assert [where for where, length in longest.items() if length > 2000] == []
