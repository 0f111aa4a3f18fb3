import logging
import re
import sys

import pytest
from django.db import OperationalError

from common.links import new_token
from niuniu import logs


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


def test_logs_hold_no_token_secret_or_password():
    token = "Zx9_" * 5
    line = f"/r/{token}/ /i/{token}/ /h/{token}/ /reset/key/1-{token}/ {'ab' * 32} "
    line += f"redis://:{token}@db\nDETAIL: row ({token})"
    written = logs.Redacting().format(logging.makeLogRecord({"msg": line}))
    assert token not in written
    assert "abab" not in written


def test_the_log_holds_back_a_repeat_but_no_different_error():
    def is_logged(room, error):
        try:
            raise OperationalError(error)
        except OperationalError:
            record = {"msg": "Room %s failed.", "args": (room,), "exc_info": sys.exc_info()}
        return repeats.filter(logging.makeLogRecord(record))

    repeats = logs.FewerRepeats()
    lines = [(1, "disk is full"), (2, "disk is full"), (1, "database is locked")]
    assert [is_logged(*line) for line in lines] == [True, False, True]


def test_the_log_keeps_the_host_that_an_operator_must_set_and_no_code():
    advice = "Set NIUNIU_URL=http://table.test:8410 and start it again."
    assert logged(advice) == advice
    assert "123456789012" not in logged("Not Found: /tmp/d/123456789012/")
