import pytest

from common.errors import Refused
from tables.actions import call_links

TENCENT = "https://meeting.tencent.com/dm/AbC123xyz"
ZOOM = "https://us05web.zoom.us/j/81234567890?pwd=aB3.x-Y_z.1"


@pytest.mark.parametrize(
    ("pasted", "link"),
    [
        (f"小梅 邀请您参加腾讯会议\n点击链接入会：\n{TENCENT}\n\n#腾讯会议：123-456-789", TENCENT),
        (f"点击{TENCENT}，马上加入。", TENCENT),
        (f"链接:{TENCENT}复制该信息", TENCENT),
        (f"Get the app: https://zoom.us/download\r\nJoin Zoom Meeting\r\n<{ZOOM}>", ZOOM),
        (f"Join us ({ZOOM}).", ZOOM),
        (
            "Join my call: https://call.whatsapp.com/voice/Xy9",
            "https://call.whatsapp.com/voice/Xy9",
        ),
        (" discord.gg/aBcD ", "https://discord.gg/aBcD"),
        ("Https://talk.example.org/Friday!", "https://talk.example.org/Friday"),
        ("ｈｔｔｐｓ：／／discord.gg/aBcD", "https://discord.gg/aBcD"),
        (f"\u200e{TENCENT}\u200b", TENCENT),
    ],
)
def test_the_link_is_taken_out_of_an_invitation(pasted, link):
    assert call_links.find(pasted) == link


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("#腾讯会议：123-456-789", "begins with https"),
        ("http://talk.example.org/x", "begins with https"),
        ("javascript:alert(1)", "begins with https"),
        ("https://", "begins with https"),
        ("https://zoom.us@example.org/j/1", "begins with https"),
        ("https://example.org/" + "x" * 500, "link is too long"),
        ("x" * 4001, "at most"),
    ],
    ids=lambda text: text[:30],
)
def test_anything_else_is_refused_with_the_reason(pasted, reason):
    with pytest.raises(Refused, match=reason):
        call_links.find(pasted)
