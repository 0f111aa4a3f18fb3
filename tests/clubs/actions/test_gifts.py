from clubs.actions import members
from clubs.models import AdminAct
from clubs.rewards import luck
from tests.support.clubs import page, post
from tests.support.pages import Browser
from tests.support.world import client_of, wallet


def test_a_gift_to_many_is_one_line_of_the_log_counts_once_and_skips_the_banned(world):
    rude = world.join("Rude")
    ticked = [world.ann.pk, world.bob.pk, rude.pk]
    form = post(world.admin, "members/moderate/", act="gift", member=ticked)["Location"]
    members.moderate(world.owner, AdminAct.Kind.BAN, [rude.pk])
    client, gift = client_of(world.admin), {"note": "春节"}
    assert "Give chips, a luck card, or both." in client.post(form, gift).text
    for _ in range(2):
        client.post(form, gift | {"amount": "８８８", "kind": "shield", "form_key": "the same"})
    people = world.ann, world.bob, rude, world.owner
    got = [(wallet(each), luck.held(each.pk).count()) for each in people]
    assert got == [(10_888, 1), (10_888, 1), (10_000, 0), (10_000, 0)]
    assert world.club.acts.filter(kind="gift").count() == 1
    assert "<bdi>Ann</bdi> · <bdi>Bob</bdi>" in page(world.bob, "log/")
    post(world.admin, "members/give/", amount=1, note="All")
    assert [wallet(each) for each in people] == [10_889, 10_889, 10_000, 10_001]
    refused = post(world.admin, f"members/{rude.pk}/", card="", kind="free")
    assert ("Choose another member" in refused.text, luck.held(rude.pk).count()) == (True, 0)


def test_a_gift_to_everyone_goes_to_those_whom_its_page_listed(world):
    browser = Browser(world.owner)
    form, late = browser.open(f"/clubs/{world.club.pk}/members/give/").form(), world.join("Late")
    browser.send(form, amount="5", note="New Year")
    assert (wallet(world.ann), wallet(late)) == (10_005, 10_000)
