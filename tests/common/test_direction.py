"""A right-to-left name never reorders the text around it."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from accounts import actions
from clubs.actions import clubs
from clubs.models import Member, Task
from tables.actions import hosting
from tables.models import Room, SavedRules
from tables.nights.models import Night
from tests.support.browsing import route, stage
from tests.support.engine import FIXED

NAME = "علي"
INLINE = {"a", "b", "bdi", "i", "small", "span", "strong", "time", "img"}
FENCED = re.compile("[\u2066-\u2068][^\u2069]*\u2069")


class Lines(HTMLParser):
    """A page's runs of text as a browser orders them, with each <bdi> as a fence."""

    def __init__(self, html):
        super().__init__()
        self.lines = [""]
        self.feed(html)

    def handle_starttag(self, tag, _attributes, fence="\u2068"):
        if tag == "bdi":
            self.lines[-1] += fence
        elif tag not in INLINE:
            self.lines.append("")

    def handle_endtag(self, tag):
        self.handle_starttag(tag, (), "\u2069")

    def handle_data(self, text):
        self.lines[-1] += text

    def loose(self):
        """Those with such a name outside a fence, and something beside it."""
        bare = (FENCED.sub("", line).strip() for line in self.lines)
        return [line for line in bare if NAME in line and line.strip(f"{NAME} ")]


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_every_page_fences_in_every_name(world):
    _typed, people = stage(world)
    for member in Member.objects.exclude(user__kind="deleted"):
        actions.update_profile(member.user, nickname=NAME)
    clubs.change_settings(world.owner, {"name": NAME, "notice": NAME})
    (
        Night.objects.update(name=NAME),
        Task.objects.update(title=NAME),
        SavedRules.objects.update(name=NAME),
    )
    hosting.change_rules(
        Room.objects.earliest("pk").pk, world.owner.pk, replace(FIXED, fee=2), NAME
    )
    loose, with_names = {}, set()
    for browser, urls in people.values():
        seen = set()
        for url in (urls := list(urls)):
            if route(url) and route(url) not in seen and not re.search(r"\.(csv|jsonl|ics)", url):
                seen.add(route(url))
                urls += (page := browser.open(url)).links
                loose |= dict.fromkeys(Lines(page.text).loose(), url)
                with_names |= {route(url)} if NAME in page.text else set()
    assert loose == {}
    assert {"room", "hand", "night", "club_log", "member", "sitting", "ledger"} <= with_names
