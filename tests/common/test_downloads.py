import gzip

from tests.support.downloads import streamed


def test_a_long_download_is_one_gzip_stream(db, client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    body = streamed(
        client.get("/static/django_htmx/htmx-4.js", headers={"Accept-Encoding": "gzip"})
    )
    assert len(gzip.decompress(body)) == int.from_bytes(body[-4:], "little") > 100_000
