import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh-CN", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-TW", "zh-hant"),
        ("zh-HK,en;q=0.5", "zh-hant"),
        ("fr", "en"),
    ],
)
def test_the_language_is_chosen_from_the_browser(client, header, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": header}).text
