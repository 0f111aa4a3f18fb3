from urllib.parse import urlsplit

import pytest

from tools.harness import browser
from tools.harness.processes import Site


@pytest.fixture(scope="package")
def chromium():
    if not browser.find_chromium():
        pytest.skip("Chromium is not installed: put it on PATH, or name it in CHROMIUM")
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with (
        Site(tmp_path_factory.mktemp("site"), NIUNIU_ALLOWED_HOSTS=browser.HOST)
        .set_up()
        .server() as running
    ):
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def new_page(chromium):
    """Each page is a separate browser. Any console error, or request elsewhere, fails the test."""
    pages, faults = [], []

    def open_page(viewport=browser.PHONE, expected=(), **options):
        page = chromium.new_page(
            viewport=viewport, **{"locale": "en-GB", "reduced_motion": "reduce"} | options
        )
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda line: (
                line.type == "error"
                and not any(text in line.text for text in expected)
                and faults.append(line.text)
            ),
        )
        page.on(
            "request",
            lambda request: (
                urlsplit(request.url).hostname != browser.HOST and faults.append(request.url)
            ),
        )
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def table_for(new_page, server):
    """table_for("A", "B") seats each in a browser of their own. The first is the host."""

    def seat(*names, rules=None, **options):
        pages = [new_page(**options) for _ in names]
        link = browser.host_a_room(pages[0], server.port, names[0], rules)
        for page, name in zip(pages[1:], names[1:], strict=True):
            browser.join(page, link, name)
        return pages

    return seat
