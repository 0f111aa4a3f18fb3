"""What a member has earned is theirs whatever becomes of the task, within the daily limit."""

import pytest

from clubs.models import Progress, Task
from clubs.rewards import tasks
from common.errors import Refused
from tests.support.pages import Browser
from tests.support.world import play_hand, wallet


@pytest.mark.parametrize(
    ("kind", "periods"), [("milestone", [""]), ("daily", ["2020-01-01", "2020-01-02"])]
)
def test_raising_a_target_or_changing_a_reward_leaves_what_was_earned(world, kind, periods):
    Task.objects.all().delete()
    task = world.club.tasks.create(kind=kind, goal="play", target=5, reward_chips=70)
    for member, count in (world.ann, 5), (world.bob, 3):
        Progress.objects.bulk_create(
            Progress(member=member, task=task, period=period, count=count) for period in periods
        )
    for target, reward in (50, 900), (60, 1):
        url = f"/clubs/{world.club.pk}/tasks/{task.pk}/"
        Browser(world.owner).fill(url, target=target, reward_chips=reward)
        play_hand(world.room(world.ann, world.bob))
    before = wallet(world.ann)
    for _ in periods:
        Browser(world.ann).fill(f"/clubs/{world.club.pk}/tasks/", "period")
    assert wallet(world.ann) == before + 70 * len(periods)
    for member in world.ann, world.bob:
        assert not any(line.is_claimable for line in tasks.lines_of(world.club, member.pk))


def test_with_a_daily_limit_of_0_no_task_pays_chips_until_it_is_raised(world):
    task = Task.objects.get(target=100)
    Progress.objects.create(member=world.ann, task=task, count=100)
    world.set(daily_limit=0)
    with pytest.raises(Refused, match="daily limit is 0"):
        tasks.claim(world.ann, task.pk, "")
    assert wallet(world.ann) == 10_000
    world.set(daily_limit=1000)
    tasks.claim(world.ann, task.pk, "")
    assert wallet(world.ann) == 11_000
