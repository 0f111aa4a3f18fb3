import pytest

from clubs.models import Task
from tests.support.pages import Browser
from tests.support.world import table_of


def editable(world, what):
    """A page, two of its fields, and how to read them from the database."""
    if what == "rules":
        room = world.room()
        return (
            f"{room.get_absolute_url()}rules/",
            "fee",
            "quit_factor",
            lambda: table_of(room).rules,
        )
    if what == "task":
        task = Task.objects.filter(target=100)
        url = f"/clubs/{world.club.pk}/tasks/{task.get().pk}/"
        return url, "reward_chips", "card_days", task.get
    url = f"/clubs/{world.club.pk}/settings/"
    return url, "luck_cap", "relief_chips", type(world.club).objects.get


@pytest.mark.parametrize("what", ["settings", "rules", "task"])
@pytest.mark.parametrize(("press", "kept"), [("apply", 8), ("theirs", 7)])
def test_an_older_page_says_what_changed_and_keeps_what_was_typed(world, what, press, kept):
    url, one, other, stored = editable(world, what)
    first, second, save = Browser(world.owner), Browser(world.admin), what == "rules" and "apply"
    old, before = second.open(url).form(), getattr(stored(), other)
    first.fill(url, press=save or None, **{one: "7"})
    untouched = second.send(old, save or None, **{other: "9"})
    assert f"is now “7”, and your form has “{old.fields[one]}”" in untouched.text
    told = second.send(old, save or None, **{one: "8", other: "9"})
    assert "is now “7”, and your form has “8”" in told.text
    assert (getattr(stored(), one), getattr(stored(), other)) == (7, before)
    second.send(told.form(), press)
    assert (getattr(stored(), one), getattr(stored(), other)) == (kept, 9)


@pytest.mark.parametrize("what", ["settings", "rules", "task"])
def test_a_page_that_is_sent_again_after_back_saves_exactly_what_it_shows(world, what):
    url, one, other, stored = editable(world, what)
    browser, save = Browser(world.owner), "apply" if what == "rules" else None
    form, before = browser.open(url).form(), getattr(stored(), one)
    browser.send(form, save, **{one: "7"})
    browser.send(form, save, **{one: "8"})
    assert getattr(stored(), one) == 8
    browser.send(form, save, **{other: "9"})
    assert (getattr(stored(), one), getattr(stored(), other)) == (before, 9)


def test_an_older_page_does_not_undo_a_tick(world):
    browser = Browser(world.admin)
    old = browser.open(f"/clubs/{world.club.pk}/settings/").form()
    world.set(needs_approval=True, allows_guests=False)
    browser.send(browser.send(old, notice="Eight").form(), "theirs")
    (club := world.club).refresh_from_db()
    assert (club.needs_approval, club.allows_guests, club.notice) == (True, False, "Eight")
