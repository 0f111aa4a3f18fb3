"""A night as an iCalendar file."""

from datetime import timedelta

from django.utils import timezone
from icalendar import Alarm, Calendar, Event

from .models import DOORS_OPEN, Night
from .rounds import TIME_FOR_A_HAND


def ics(night: Night, link: str) -> bytes:
    event, reminder, calendar = Event(), Alarm(), Calendar()
    starts_at = night.local_start
    event.add("uid", night.series)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("duration", TIME_FOR_A_HAND * night.rounds * (night.rules.hands or 0))
    event.add("summary", f"{night} · {night.club}")
    event.add("description", link)
    event.add("url", link)
    if night.weekly:
        event.add("rrule", {"freq": "weekly"})
    reminder.add("action", "DISPLAY")
    reminder.add("description", night.name)
    reminder.add("trigger", -DOORS_OPEN)
    event.add_component(reminder)
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Niu Niu Club//Club nights//EN")
    calendar.add_component(event)
    first_day = starts_at.date() - timedelta(days=366)
    calendar.add_missing_timezones(first_day, first_day + timedelta(days=6 * 366))
    return bytes(calendar.to_ical())
