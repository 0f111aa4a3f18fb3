import pytest

from common.text import clean_line


def test_text_keeps_emoji_and_markup_and_loses_direction_marks():
    assert clean_line(" <b>👨‍👩‍👧\u202e  张\n三 ", 20) == "<b>👨‍👩‍👧 张 三"


@pytest.mark.parametrize(
    "name", ["a\0b", "x" * 10_000, "\u202e\u200b", ""], ids=["nul", "long", "unseen", "empty"]
)
def test_an_impossible_nickname_is_refused(world, client, name):
    assert (
        'aria-invalid="true"'
        in client.post(world.room().get_absolute_url(), {"nickname": name}).text
    )
