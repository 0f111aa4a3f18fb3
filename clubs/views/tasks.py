"""A member's tasks and luck cards, and the admins' task editor."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import about_chips, editing, for_admins, for_members
from clubs.ledger import daily_limit
from clubs.models import Member, Task
from clubs.rewards import luck, tasks
from clubs.task_form import TaskForm
from common.forms import is_confirmed, posted, refusals_on
from common.text import clean_line


@for_members
@about_chips
@require_safe
def task_list(request: HttpRequest, me: Member) -> HttpResponse:
    context = {
        "me": me,
        "lines": tasks.lines_of(me.club, me.pk),
        "events": tasks.upcoming(me.club),
        "left_today": daily_limit.left_today(me.club, me.pk),
        "cards": luck.held(me.pk),
        "all_tasks": me.club.tasks.order_by("-enabled", "kind", "pk") if me.is_admin else (),
    }
    return render(request, "clubs/tasks.html", context)


@for_members
@about_chips
@require_POST
def claim(request: HttpRequest, me: Member, task_id: int) -> HttpResponse:
    tasks.claim(me, task_id, clean_line(request.POST.get("period", ""), 16))
    messages.success(request, _("Reward claimed."))
    return redirect("tasks", me.club_id)


def _new_task() -> Task:
    now = timezone.now().replace(second=0, microsecond=0)
    return Task(
        kind=Task.Kind.EVENT,
        goal=Task.Goal.WIN,
        target=10,
        reward_chips=500,
        starts_at=now,
        ends_at=now + timedelta(days=7),
    )


@for_admins
@about_chips
def edit(request: HttpRequest, me: Member, task_id: int | None = None) -> HttpResponse:
    at_stake = 0
    with editing(request, me.club) as club:
        task = _new_task() if task_id is None else get_object_or_404(club.tasks, pk=task_id)
        form = TaskForm(posted(request), task)
        if form.is_valid() and "cancel" not in request.POST:
            cleared = tasks.progress_cleared_by(task, form.cleaned_data)
            at_stake = 0 if is_confirmed(request) else cleared.values("member").distinct().count()
            if not at_stake:
                with refusals_on(form):
                    tasks.save_task(me, task, form.cleaned_data, form.differences())
                    messages.success(request, _("Saved."))
                    return redirect("tasks", me.club_id)
    return render(request, "clubs/task.html", {"me": me, "form": form, "at_stake": at_stake})
