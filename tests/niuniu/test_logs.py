"""What could reach a stranger through a cache, a log or the network."""

import logging
import re
import sys
from types import SimpleNamespace

import pytest
from django.test import RequestFactory
from django.urls import get_resolver, reverse

from common import limits
from common.links import new_token
from niuniu import logs
from niuniu.server import network
from tests.niuniu.test_every_route import routes
from tests.support.world import client_of, play_hand


def caching_of(answer):
    return set(answer["Cache-Control"].split(", "))


def test_every_answer_is_private_and_those_that_are_never_stored_stay_so(world):
    play_hand(room := world.room(world.owner, world.ann))
    known = {"club_id": world.club.pk, "token": room.token, "hand_id": room.hands.get().pk}
    names = [
        (name, needs) for name, needs in routes(get_resolver().url_patterns) if name != "admin"
    ]
    urls = [reverse(name, kwargs={n: known.get(n, 1) for n in needs}) for name, needs in names]
    owner = client_of(world.owner)
    for client in owner, client_of(None):
        for url in (*urls, "/admin/", "/nowhere/", "/me", "/static/missing.css"):
            assert caching_of(client.get(url)) & {"private", "public"} == {"private"}, url
    assert caching_of(owner.get(f"/clubs/{world.club.pk}/ledger.csv")) == {"private", "no-cache"}
    assert "no-store" in caching_of(owner.get(room.get_absolute_url()))


def logged(text, **more):
    return logs.Redacting().format(logging.makeLogRecord({"msg": text, **more}))


@pytest.mark.parametrize(
    "token", ["Zx9_-AbCdEfGh1jKlMn0pQ", "123456789012", "lowercase", "1-cabc-0f3a"]
)
def test_no_route_of_today_or_tomorrow_puts_its_token_in_the_log(token):
    paths = [f"/{start}/{token}/" for start in ("r", "n", "d", "ws/r", "unheard-of")]
    paths += [f"/{token}", f"/r/{token}/tv/", f"/accounts/login/?next=%2Fn%2F{token}%2F"]
    for path in paths:
        for line in (
            f"Forbidden (CSRF cookie not set.): {path}",
            f"Referer checking failed - https://cards.test:8443{path} does not match.",
            f"<WebRequest at 0x7f method=GET uri={path} clientproto=HTTP/1.1> took too long",
            f"<WebSocketProtocol client=['127.0.0.1', 5] path=b'{path}'>",
        ):
            assert token not in logged(line), line


def test_a_token_outside_an_address_is_left_out_too():
    tokens = ["Zx9_-AbCdEfGh1jKlMn0pQ", "-x9_aAbCdEfGh1jKlMn0p_"]
    assert {len(new_token())} == set(map(len, tokens))
    assert {logged(f"No match for ({token!r},)") for token in tokens} == {"No match for ('…',)"}


def test_the_log_still_says_which_page_failed_and_where():
    try:
        raise ValueError("DisallowedModelAdminLookup")
    except ValueError:
        line = logged("Internal Server Error: /r/secret/sittings/2/?a=b", exc_info=sys.exc_info())
    assert line.startswith("Internal Server Error: /r/…/sittings/…/\n")
    assert re.search(f'File "{__file__}".*ValueError: DisallowedModelAdminLookup', line, re.S)


@pytest.mark.parametrize(
    ("peer", "is_answered"),
    {
        **dict.fromkeys(("127.0.0.1", "::1", "10.9.8.7", "192.168.5.5", "fd12::5"), True),
        **dict.fromkeys(("fe80::1%wlan0", "2001:db8:1:2::99", "203.0.113.200"), True),
        **dict.fromkeys(("2001:db8:1:3::99", "198.51.100.1", "2001::5", "2002:cb00::1"), False),
    }.items(),
)
def test_the_home_network_is_the_private_ranges_and_the_machines_own(
    monkeypatch, peer, is_answered
):
    ips = [
        SimpleNamespace(ip=("2001:db8:1:2::7", 0, 0), network_prefix=64),
        SimpleNamespace(ip="203.0.113.7", network_prefix=24),
        SimpleNamespace(ip="192.0.2.1", network_prefix=0),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert network.is_nearby(peer) is is_answered


def test_limits_count_an_ipv6_network_as_one_visitor_and_each_ipv4_address_as_its_own():
    def counted_as(address):
        return limits.address(RequestFactory().get("/", REMOTE_ADDR=address))

    assert (
        counted_as("2001:db8:1:2::7") == counted_as("2001:db8:1:2:a:b:c:d") == "2001:db8:1:2::/64"
    )
    assert counted_as("2001:db8:1:3::7") == "2001:db8:1:3::/64"
    assert counted_as("::ffff:192.0.2.7") == counted_as("192.0.2.7") == "192.0.2.7"
