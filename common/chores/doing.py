"""Starting a chore, and taking its next step."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.apps import apps
from django.db import transaction
from django.db.models import Model, QuerySet

from common import sql, write_lock

from .models import Chore

M = TypeVar("M", bound=Model)
Step = Callable[..., None]
_ALL = 2**63 - 1


@dataclass
class Batch:
    """A step calls it once, with all the rows that its chore is about, and gets the next few."""

    size: int
    below: int = _ALL
    only: int | None = None
    is_last: bool = True

    def __call__(self, rows: QuerySet[M], by: str = "pk") -> QuerySet[M]:
        left = rows.filter(**{f"{by}__lt": self.below})
        if self.only is not None:
            return left.filter(**{by: self.only})
        found = list(left.order_by(f"-{by}").values_list(by, "pk")[: self.size + 1])
        self.is_last, chosen = len(found) <= self.size, found[: self.size]
        self.below = chosen[-1][0] if chosen else 0
        return rows.model._base_manager.filter(pk__in=[pk for _, pk in chosen])


class _Kind(NamedTuple):
    step: Step
    size: int
    about: type[Model] | None


_KINDS: dict[str, _Kind] = {}


def chore(size: int, about: type[Model] | None = None) -> Callable[[Step], Step]:
    """Makes a step, which takes a `Batch` and plain values, into what starts it with those values.

    So many rows should take about 5 ms. No step runs before the starter's commit, so it also finds
    rows that the starter adds later. One that is `about` a model can be hurried: its first value
    is a club's id, and its step must be safe to repeat.
    """

    def register(step: Step) -> Step:
        _KINDS[step.__name__] = _Kind(step, size, about)

        def start(*arguments: Any) -> None:
            chore_id = _store(step.__name__, json.loads(json.dumps(arguments)))
            transaction.on_commit(lambda: _take_first_step(chore_id), robust=True)

        return start

    return register


def _store(kind: str, arguments: list[Any]) -> int:
    """Store a chore. It replaces the same one begun earlier, unless that is running."""
    for earlier in Chore.objects.filter(kind=kind).select_for_update(skip_locked=True):
        if earlier.arguments == arguments:
            earlier.delete()
    return Chore.objects.create(kind=kind, arguments=arguments, below=_ALL).pk


def _take_first_step(chore_id: int) -> None:
    write_lock.give_way()
    take_a_step(chore_id)


def waiting() -> list[int]:
    """The ids of waiting chores, fewest steps first, so that a short one waits for no long one."""
    return [pk for (pk,) in sql.fetch("SELECT id FROM chores_chore ORDER BY steps, id")]


@transaction.atomic
def take_a_step(chore_id: int) -> None:
    if left := Chore.objects.select_for_update().filter(pk=chore_id).first():
        kind = _KINDS[left.kind]
        kind.step(batch := Batch(kind.size, left.below), *left.arguments)
        if batch.is_last:
            left.delete()
        else:
            Chore.objects.filter(pk=chore_id).update(below=batch.below, steps=left.steps + 1)


def hurry(row: Model, club_id: int) -> bool:
    """Do to one row now whatever is waiting to be done to it. False if nothing can be."""
    kinds = [name for name, kind in _KINDS.items() if kind.about is type(row)]
    ahead = Chore.objects.filter(kind__in=kinds, arguments__0=club_id, below__gt=row.pk).order_by(
        "pk"
    )
    for left in ahead:
        with transaction.atomic():
            _KINDS[left.kind].step(Batch(1, only=row.pk), *left.arguments)
    return bool(ahead)


@chore(200)
def delete_rows(batch: Batch, model: str, where: dict[str, Any]) -> None:
    batch(apps.get_model(model)._base_manager.filter(**where)).delete()


@chore(200)
def update_rows(batch: Batch, model: str, where: dict[str, Any], values: dict[str, Any]) -> None:
    batch(apps.get_model(model)._base_manager.filter(**where)).update(**values)
