def test_a_compressed_static_file_is_not_sent_again(db, client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    gzip = {"Accept-Encoding": "gzip"}
    first = client.get("/static/js/lib/socket.js", headers=gzip)
    weakened = f"W/{first['ETag'].removeprefix('W/')}"
    for tag, status in (weakened, 304), ('W/"other"', 200):
        again = client.get("/static/js/lib/socket.js", headers=gzip | {"If-None-Match": tag})
        assert again.status_code == status
