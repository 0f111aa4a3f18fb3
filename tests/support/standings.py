"""Sittings for tests of the standings, and their figures as the pages show them."""

import re
from dataclasses import replace
from datetime import timedelta

import time_machine
from django.utils import timezone

from common.chores import doing
from tables.actions.rows import stretches
from tables.engine.rules.house import Chips
from tests.support.engine import FIXED
from tests.support.world import client_of

ENDLESS = replace(FIXED, clocks=None)
SCORED = replace(ENDLESS, chips=Chips.SCORE, hands=2)


def count_what_is_due(**later):
    """Do what the jobs would, so much later."""
    with time_machine.travel(timezone.now() + timedelta(**later)):
        while due := stretches.due():
            for sitting in due:
                stretches.count(*sitting)
        while chores := doing.waiting():
            doing.take_a_step(chores[0])


def shown(reader, query="period=all"):
    return lines_on(client_of(reader).get(f"/clubs/{reader.club_id}/standings/?{query}").text)


def lines_on(html):
    """Each as "place name net played/won"."""
    line = r'<li data-place="(\d+)".*?<bdi>(.*?)</bdi>.*?class="net.*?>(.*?)<.*?(\d+) · won (\d+)'
    return ["{} {} {} {}/{}".format(*found) for found in re.findall(line, html, re.DOTALL)]
