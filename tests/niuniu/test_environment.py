"""Settings as they are typed, and proxies as they are really set up."""

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured

from niuniu.environment import Environment
from niuniu.middleware import proxies
from tests.support.client import Client

SITE = "https://cards.example.org"
READERS = {
    "NIUNIU_URL": lambda env, name: env.address(name),
    "NIUNIU_ALLOWED_HOSTS": lambda env, name: env.hosts(name),
    "NIUNIU_SIGNUP": lambda env, name: env.choice(name, ("open", "invite")),
    "NIUNIU_DEBUG": lambda env, name: env.flag(name),
    "NIUNIU_PROXIES": lambda env, name: env.count(name, 0, 9),
    "NIUNIU_TIME_ZONE": lambda env, name: env.time_zone(name, lambda: "UTC"),
    "NIUNIU_MAIL_FROM": lambda env, name: env.sender(name, "a@b"),
    "REDIS_URL": lambda env, name: env.service(name, ("redis",), "redis://host"),
    "DATABASE_URL": lambda env, name: env.service(name, ("postgres",), "", env.db_url_config),
}


def read(name, typed):
    env = Environment()
    env.ENVIRON = {name: typed}
    return READERS[name](env, name)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("NIUNIU_URL", ' "HTTPS://Cards.Example.org:443/"\r', SITE),
        ("NIUNIU_URL", "https：//cards。example.org", SITE),
        ("NIUNIU_URL", "http://[FD00::7]:8000", "http://[fd00::7]:8000"),
        ("NIUNIU_URL", "https://牛牛.example", "https://xn--11xa.example"),
        ("NIUNIU_ALLOWED_HOSTS", "A.test， http://b.test:8000/;", ["a.test", "b.test"]),
        ("NIUNIU_ALLOWED_HOSTS", "*.a.test fd00::7 *", [".a.test", "[fd00::7]", "*"]),
        ("NIUNIU_SIGNUP", " Invite", "invite"),
        ("NIUNIU_SIGNUP", "", "open"),
        ("NIUNIU_DEBUG", "Yes ", True),
        ("NIUNIU_DEBUG", "OFF", False),
        ("NIUNIU_PROXIES", "２", 2),
        ("DATABASE_URL", "postgres://a:b#[c@h/x", "postgres://a:b#[c@h/x"),
        ("NIUNIU_TIME_ZONE", "asia/hong kong", "Asia/Hong_Kong"),
        ("REDIS_URL", " 'Redis://:PassWord@host:1/0'", "redis://:PassWord@host:1/0"),
    ],
)
def test_a_setting_is_read_as_it_was_meant(name, typed, meant):
    assert read(name, typed) == meant


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("NIUNIU_URL", "cards.example.org"),
        ("NIUNIU_URL", f"{SITE}/niuniu"),
        ("NIUNIU_URL", f"{SITE}:eighty"),
        ("NIUNIU_URL", "https://cards example.org"),
        ("NIUNIU_ALLOWED_HOSTS", "a..test"),
        ("NIUNIU_SIGNUP", "closed"),
        ("NIUNIU_DEBUG", "maybe"),
        ("NIUNIU_PROXIES", "-1"),
        ("DATABASE_URL", "postgres://a:hunter/2@h/x"),
        ("NIUNIU_TIME_ZONE", "UTC+8"),
        ("NIUNIU_MAIL_FROM", "niuniu"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter/2@host"),
    ],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(name, typed):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read(name, typed)
    assert "hunter" not in str(refusal.value)


def test_a_misspelt_name_is_caught_and_a_strangers_is_left_alone():
    env = Environment()
    env.ENVIRON = {"NIUNIU_SERVICE_HOST": "x", "NIUNIU_PORT": "1"}
    for name in READERS:
        env.text(name)
    env.refuse_misspelt_names()
    env.ENVIRON["niuniu_singup"] = "invite"
    with pytest.raises(ImproperlyConfigured, match="Did you mean NIUNIU_SIGNUP"):
        env.refuse_misspelt_names()


@pytest.fixture
def https(db, settings):
    settings.SHARED_URL, settings.SECURE_SSL_HOST = SITE, "cards.example.org"
    settings.ALLOWED_HOSTS = ["cards.example.org", "127.0.0.1"]
    settings.SECURE_SSL_REDIRECT, settings.ALLAUTH_TRUSTED_PROXY_COUNT = True, 1
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    proxies._advised.clear()


@pytest.mark.parametrize(
    ("status", "headers"),
    [
        (400, {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}),
        (403, {"Host": "localhost", "Origin": SITE}),
    ],
)
def test_a_tunnel_with_no_address_set_is_told_what_to_set(db, caplog, status, headers):
    client = Client(enforce_csrf_checks=True, headers=headers | {"Accept-Language": "zh-CN"})
    answer = client.post("/rooms/new/")
    assert answer.status_code == status
    assert f"NIUNIU_URL={SITE}" in answer.text
    assert 'lang="zh-hans"' in answer.text.lower()
    assert f"must set NIUNIU_URL={SITE}" in caplog.text


def test_a_proxy_that_passes_no_header_at_all_causes_no_loop(https, caplog):
    browser = Client(headers={"Host": "127.0.0.1:8000"})
    redirect = browser.get("/")
    assert redirect["Location"] == f"{SITE}/"
    assert redirect.cookies[proxies.HTTPS_COOKIE]["secure"]
    answer = browser.get("/")
    assert (answer.status_code, answer.wsgi_request.build_absolute_uri()) == (200, f"{SITE}/")
    assert "X-Forwarded-Proto" in caplog.text
    assert "X-Forwarded-For" in caplog.text


@pytest.mark.parametrize(
    ("path", "headers", "status", "named"),
    [
        ("/", {"Host": "upstream"}, 400, "Host header"),
        ("/ws/r/abc/", {}, 426, "Upgrade and Connection"),
        ("/", {"X-Forwarded-For": "192.0.2.1"}, 400, "NIUNIU_PROXIES is 2"),
    ],
)
def test_other_mistakes_are_named(https, settings, client, caplog, path, headers, status, named):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    usual = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    answer = client.get(path, headers=usual | headers)
    assert (answer.status_code, named in answer.text, named in caplog.text) == (status, True, True)


def test_a_compressed_static_file_is_not_sent_again(db, client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    gzip = {"Accept-Encoding": "gzip"}
    first = client.get("/static/js/lib/socket.js", headers=gzip)
    weakened = f"W/{first['ETag'].removeprefix('W/')}"
    for tag, status in (weakened, 304), ('W/"other"', 200):
        again = client.get("/static/js/lib/socket.js", headers=gzip | {"If-None-Match": tag})
        assert again.status_code == status


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_opening_a_link_stores_nothing_and_still_lets_one_sign_up(world, client, settings, signup):
    settings.SIGNUP = signup
    client.get(world.room().get_absolute_url())
    assert not Session.objects.exists()
    form = {"username": "new", "password1": "correct horse"}
    assert client.post("/accounts/signup/", form).status_code == 302
