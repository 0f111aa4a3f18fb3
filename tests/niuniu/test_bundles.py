import re

from django.test import Client

from niuniu import assets, bundles, paths


def test_every_script_is_written_in_the_forms_that_a_bundle_knows():
    for path in (paths.ASSETS / "static/js").glob("*.js"):
        assert not re.findall(r"^(?:import|export|await)\b.*", bundles.bundle(path.name), re.M)


def test_a_bundle_is_kept_for_good_only_under_its_own_address():
    address = re.search('src="(.+?)"', assets.module("pages/table.js"))[1]
    kept, stale = (Client().get(url) for url in (address, re.sub(r"v-\w+", "v-0", address)))
    assert kept.text == stale.text == bundles.bundle("table.js")
    assert "immutable" in kept["Cache-Control"]
    assert "Cache-Control" not in stale
    assert Client().get(address.replace("table.js", "../../secret-key")).status_code == 404
