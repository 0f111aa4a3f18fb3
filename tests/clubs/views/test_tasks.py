from clubs.models import Progress, Task
from tests.support.clubs import only_task, progress
from tests.support.pages import Browser
from tests.support.world import (
    client_of,
)


def test_a_new_goal_asks_before_it_clears_progress(world):
    task, browser = Task.objects.get(target=100), Browser(world.admin)
    Progress.objects.create(member=world.ann, task=task, count=99)
    asked = browser.fill(f"/clubs/{world.club.pk}/tasks/{task.pk}/", goal="win")
    browser.send(asked.form(), "cancel")
    assert Progress.objects.count() == 1
    browser.send(asked.form(), "sure")
    assert (Progress.objects.count(), Task.objects.get(pk=task.pk).goal) == (0, "win")


def test_an_admin_edits_a_task_and_switches_it_off(world):
    task, client = only_task(world), client_of(world.admin)
    url, values = (
        f"/clubs/{world.club.pk}/tasks/{task.pk}/",
        {"goal": "hold", "target": 2, "reward_chips": 5},
    )
    assert "This is needed" in client.post(url, values).text
    client.post(url, values | {"hand_class": "bull_9"})
    assert progress(world.ann) == []
    assert "Bull 9" in client.get(f"/clubs/{world.club.pk}/log/").text
