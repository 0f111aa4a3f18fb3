from clubs.forms import SettingsForm
from clubs.models import Club
from tests.support.clubs import page, post
from tests.support.world import client_of


def test_settings_keep_line_breaks_and_an_empty_cap_is_none(world):
    world.set(largest_bet=50, saved_rules_only=True)
    sent = SettingsForm(None, world.club).initial | {
        "notice": "周五 八点\r\n\r\n\r\n<b>带零食 \r\n"
    }
    post(world.admin, "settings/", **sent)
    assert "周五 八点<br><br>&lt;b&gt;带零食</bdi>" in page(world.ann)
    limits = Club.objects.values_list("largest_bet", "saved_rules_only", "daily_limit")
    assert limits.get() == (50, True, 3000)
    post(world.admin, "settings/", **sent | {"largest_bet": "", "daily_limit": " １,０００"})
    assert limits.get() == (0, True, 1000)


def test_every_member_can_read_old_and_new_settings_in_the_log(world):
    world.set(starting_chips=777)
    assert (
        "Starting chips: <bdi>10000</bdi> → <strong><bdi>777"
        in client_of(world.ann).get(f"/clubs/{world.club.pk}/log/").text
    )
