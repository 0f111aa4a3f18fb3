import gzip
import re
from copy import deepcopy

import pytest
from django.contrib.messages import get_messages
from django.db import OperationalError, connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.actions import clubs
from clubs.models import Account
from common import sql
from common.errors import Refused
from common.text import clean_line, read_amount
from tables.actions import rooms
from tests.support.downloads import streamed
from tests.support.world import client_of, play_hand
from tests.tables.actions.test_rooms import form_data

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
REASON = 'aria-invalid="true"|role="alert"(?! hidden)'
LENIENT = {
    *("before", "page", "period", "status", "next", "language"),  # These fall back on a default.
    *(
        "members_open_rooms",
        "members_bring_people",
        "needs_approval",
        "allows_guests",
        "bot_hands_count",
        "card",
    ),  # Ticked.
    "format",  # The editor does not read it.
}
values = st.sampled_from(NASTY) | st.text(max_size=20)


@pytest.mark.parametrize("typed", ["1000", "1,000", "１０００", " 1000 ", "1 000", "１，０００"])
def test_amounts_are_read_as_typed(typed):
    assert read_amount(typed) == 1000


@pytest.mark.parametrize("typed", ["", "1.5", "1.000", "10,00", "1e3", "十", "9" * 13])
def test_an_amount_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refused):
        read_amount(typed)


def test_a_season_that_is_not_a_number_is_refused(world):
    answer = client_of(world.ann).get(f"/clubs/{world.club.pk}/standings/?season=last")
    assert answer.status_code == 400


def test_text_keeps_emoji_and_markup_and_loses_direction_marks():
    assert clean_line(" <b>👨‍👩‍👧\u202e  张\n三 ", 20) == "<b>👨‍👩‍👧 张 三"


@pytest.mark.parametrize(
    "name", ["a\0b", "x" * 10_000, "\u202e\u200b", ""], ids=["nul", "long", "unseen", "empty"]
)
def test_an_impossible_nickname_is_refused(world, client, name):
    assert (
        'aria-invalid="true"'
        in client.post(world.room().get_absolute_url(), {"nickname": name}).text
    )


def test_markup_in_names_stays_text_on_every_page(world):
    evil = world.join("<i>x</i>")
    world.set(name="<i>x</i>", notice="<i>x</i>")
    room = world.room(evil, world.owner)
    play_hand(room)
    pages = [
        f"/clubs/{world.club.pk}/{page}"
        for page in (
            "",
            "hands/",
            "members/",
            f"members/{evil.pk}/",
            "log/",
            "ledger/",
            "standings/",
            "statistics/",
        )
    ]
    pages += [
        room.get_absolute_url() + page
        for page in ("", "tv/", "recent/", "sittings/1/", "how-to-play/")
    ]
    for url in "/", room.hands.get().get_absolute_url(), *pages:
        page = client_of(world.owner).get(url).text
        assert "&lt;i&gt;x" in page, url
        assert "<i>x" not in page, url


def test_pages_have_a_strict_policy_and_no_inline_script_or_style(world):
    answer = client_of(world.owner).get(world.room().get_absolute_url())
    assert "default-src 'self'" in answer["Content-Security-Policy"]
    assert "ws://testserver" in answer["Content-Security-Policy"]
    assert "unsafe" not in answer["Content-Security-Policy"]
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on[a-z]+=", answer.text)


def test_a_long_download_is_one_gzip_stream(db, client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    body = streamed(
        client.get("/static/django_htmx/htmx-4.js", headers={"Accept-Encoding": "gzip"})
    )
    assert len(gzip.decompress(body)) == int.from_bytes(body[-4:], "little") > 100_000


def test_a_database_that_cannot_write_gives_a_message(world, monkeypatch):
    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(rooms, "open_room", full)
    answer = client_of(world.ann).post("/rooms/new/")
    assert answer.status_code == 503
    assert "could not save" in answer.text


def everything_stored():
    tables = set(connection.introspection.table_names()) - {"django_session", "clubs_lastseen"}
    return {name: sql.fetch(f"SELECT * FROM {name} ORDER BY 1") for name in tables}


def is_refusal(answer):
    """An error page, the form again with its reason, or a way back with a message."""
    return (
        answer.status_code in (400, 403, 404)
        or (answer.status_code == 200 and bool(re.search(REASON, answer.text)))
        or any(m.level_tag == "error" for m in get_messages(answer.wsgi_request))
    )


def test_a_bad_value_in_any_form_is_refused_and_changes_nothing(world):
    room, club = world.room(world.owner, world.ann), f"/clubs/{world.club.pk}/"
    play_hand(room)
    day = "2030-01-01"
    task = {
        "kind": "event",
        "title": "t",
        "goal": "hold",
        "target": 1,
        "hand_class": "bomb",
        "within_hands": 1,
        "starts_at": day,
        "ends_at": "2030-02-01",
        "reward_chips": 1,
        "card_days": 1,
    }
    forms = [
        (
            "get",
            f"{club}hands/",
            {
                "player": world.ann.pk,
                "opponent": "",
                "room": "",
                "since": day,
                "until": day,
                "hand_class": "",
                "before": "",
            },
        ),
        (
            "get",
            f"{club}ledger/",
            {"member": "", "reason": "", "since": day, "until": day, "before": ""},
        ),
        ("get", f"{club}members/", {"q": "", "page": "", "status": ""}),
        ("get", f"{club}standings/", {"season": "", "page": "", "period": ""}),
        ("get", f"{club}statement/", {"before": ""}),
        (
            "post",
            f"{club}settings/",
            {name: getattr(world.club, name) for name in clubs.SETTING_LABELS},
        ),
        ("post", f"{club}invites/", {"hours": 1, "most_uses": 1}),
        ("post", f"{club}tasks/new/", task),
        ("post", f"{club}tasks/{world.club.tasks.first().pk}/claim/", {"period": ""}),
        (
            "post",
            f"{club}members/moderate/",
            {"member": world.bob.pk, "act": "mute", "status": "active"},
        ),
        (
            "post",
            f"{club}members/{world.bob.pk}/",
            {"card": 1, "kind": "free", "days": 1},
        ),
        (
            "post",
            f"{club}members/{world.bob.pk}/",
            {"grant": 1, "direction": -1, "amount": "0", "note": ""},
        ),
        ("post", f"{club}standings/new-season/", {"ending": 1}),
        ("post", f"{club}rules/", {"use_saved": 1}),
        ("post", f"{club}rules/", form_data(keep=1, keep_as="x")),
        ("post", f"{room.get_absolute_url()}invite/", {"friend": 1}),
        ("post", "/me/", {"nickname": "x", "avatar": "a", "language": "", "email": ""}),
        ("post", "/language/", {"language": "en", "next": "/"}),
        ("post", "/join/", {"code": ""}),
        ("visit", "/accounts/login/", {"login": "ann", "password": "x", "next": "/"}),
        ("visit", "/accounts/signup/", {"username": "new", "password1": "correct horse"}),
    ]
    client, balances = client_of(world.owner), dict(Account.objects.values_list("pk", "balance"))

    before, signed_in = everything_stored(), deepcopy(client.cookies)

    def submit(form, field, value):
        """Whether it was refused."""
        method, url, good = form
        with transaction.atomic():
            send = client_of(None).post if method == "visit" else getattr(client, method)
            client.cookies = deepcopy(signed_in)  # Without the last answer's message.
            answer = send(url, good | {field: value})
            if is_refused := is_refusal(answer):
                assert everything_stored() == before, (url, field, value)
            else:
                assert answer.status_code in (200, 302), (url, field, value)
            assert dict(Account.objects.values_list("pk", "balance")) == balances
            transaction.set_rollback(True)
        return is_refused

    @settings(max_examples=400)
    @given(st.sampled_from(forms), st.data(), values)
    def any_value(form, data, value):
        submit(form, data.draw(st.sampled_from(sorted(form[2]))), value)

    any_value()
    for form in forms:
        for field in list(form[2])[:11]:
            for value in "9" * 30, "9999-12-31":
                submit(form, field, value)
            assert submit(form, field, "a\0b") or field in LENIENT, (form[1], field)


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
