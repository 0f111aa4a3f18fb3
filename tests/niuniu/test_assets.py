import re

from django.test import Client

from niuniu import assets, paths

SCRIPTS = paths.ASSETS / "static/js"


def address_of(page):
    return re.search('src="(.+?)"', assets.page_script(page))[1]


def test_a_bundle_is_kept_for_good_only_under_its_own_address(db, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    address = address_of("table")
    kept, stale = (Client().get(url) for url in (address, re.sub(r"v-\w+", "v-0", address)))
    size = (SCRIPTS / "bundles/table.js").stat().st_size
    assert kept["Content-Length"] == stale["Content-Length"] == str(size)
    assert "immutable" in kept["Cache-Control"]
    assert "immutable" not in stale.get("Cache-Control", "")
    outside = address.replace("table.js", "../../../../secret-key")
    assert Client().get(outside).status_code == 404


def test_in_development_a_page_runs_its_sources(settings):
    settings.DEBUG = True
    assert address_of("table") == "/static/js/pages/table.js"


def test_a_page_has_one_bundle_so_that_no_module_runs_twice():
    for path in (paths.ASSETS / "templates").rglob("*.html"):
        elsewhere = re.sub(r'{% block script %}{{ page_script\("[\w-]+"\) }}', "", path.read_text())
        assert "page_script" not in elsewhere, path


def test_the_socket_is_in_no_bundle_and_shares_no_module_with_one():
    assert not re.search("^import", (SCRIPTS / "lib/socket.js").read_text(), re.M)
    assert not [path for path in SCRIPTS.glob("bundles/*") if "WebSocket" in path.read_text()]


def test_every_script_of_our_own_has_its_types_checked():
    ours = [path for path in SCRIPTS.rglob("*.js") if path.parent.name not in ("bundles", "vendor")]
    assert ours
    assert [path.name for path in ours if not path.read_text().startswith("// @ts-check\n")] == []
