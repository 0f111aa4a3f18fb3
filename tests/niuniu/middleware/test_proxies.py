import pytest

from niuniu.middleware import proxies
from tests.support.client import Client

SITE = "https://cards.example.org"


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
