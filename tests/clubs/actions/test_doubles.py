import pytest

from clubs.actions import members
from clubs.ledger import books
from clubs.models import Progress, Task
from clubs.rewards import luck, tasks
from common.errors import Refused
from tests.support.accounts import sign_in
from tests.support.pages import Browser
from tests.support.world import assert_clean_audit, guest


def finish_and_claim(member, task, period=""):
    Progress.objects.create(member=member, task=task, period=period, count=task.target)
    tasks.claim(member, task.pk, period)


def test_a_reward_that_both_claimed_goes_back_once_and_the_others_stay(world):
    mei, club = members.join(guest("Mei"), world.club), world.club
    chips, card, only_hers = club.tasks.filter(kind="milestone").order_by("pk")
    for member in mei, world.ann:
        finish_and_claim(member, chips)
        finish_and_claim(member, card)
    finish_and_claim(mei, only_hers)
    sign_in(browser := Browser(mei), "ann")
    kept = club.members.get(user=browser.user)
    assert (books.chips_of(kept.pk), luck.held(kept.pk).count()) == (11_500, 1)
    assert "Second reward returned" in browser.open(f"/clubs/{club.pk}/statement/").text
    assert Browser(world.owner).open(f"/clubs/{club.pk}/pool/").status == 200
    finish_and_claim(third := members.join(guest("Mei again"), club), chips)
    sign_in(Browser(third), "ann")
    assert books.chips_of(club.members.get(user=browser.user).pk) == 11_500
    assert_clean_audit()


def test_a_past_days_reward_that_one_claimed_cannot_be_claimed_by_the_other(world):
    mei, daily = members.join(guest("Mei"), world.club), Task.objects.get(kind="daily", goal="win")
    finish_and_claim(world.ann, daily, "2020-01-01")
    Progress.objects.update(member=mei, claimed=False)  # Ann's own row is forgotten a day later.
    sign_in(browser := Browser(mei), "ann")
    with pytest.raises(Refused, match="has been claimed"):
        tasks.claim(browser.user.memberships.get(), daily.pk, "2020-01-01")
