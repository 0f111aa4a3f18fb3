"""Form parts that read text and amounts as people type them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.forms.models import ModelChoiceIterator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext

from .errors import Refused
from .text import clean_line, clean_lines, draws_something, read_amount, read_id

MOST_CHIPS = 1_000_000_000


@contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is kept."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def is_confirmed(request: HttpRequest) -> bool:
    """Whether they have pressed Yes under the question that comes before what cannot be undone."""
    return "sure" in request.POST


def repeatable(response: HttpResponse) -> HttpResponse:
    """Marks the answer of a form that is as safe to send again as a link is to follow again."""
    response.is_repeatable = True  # type: ignore[attr-defined]
    return response


def valid_data(form: forms.BaseForm) -> dict[str, Any]:
    """For a form too small to be shown again: its values, or a refusal with its first error."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused("%(label)s: %(reason)s", label=form[name].label, reason=errors[0])
    return form.cleaned_data


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        assert self.max_length is not None
        with as_validation_error():
            return clean_line(value or "", self.max_length)


class LinesField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        assert self.max_length is not None
        with as_validation_error():
            return clean_lines(value or "", self.max_length)


class NameField(LineField):
    def to_python(self, value: Any) -> str:
        name = super().to_python(value)
        if name and not draws_something(name):
            raise forms.ValidationError(gettext("That name would be invisible. Type another."))
        return name


class AmountField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, min_value: int = 0, max_value: int = MOST_CHIPS, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        with as_validation_error():
            return read_amount(str(value))


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def to_python(self, value: Any) -> Any:
        day = super().to_python(value)
        if day and not 2000 <= day.year <= 2999:
            raise forms.ValidationError(self.error_messages["invalid"])
        return day


class _Listed(ModelChoiceIterator):
    def __init__(self, field: "ShortlistField") -> None:
        super().__init__(field)
        self.queryset = field.listed()


class ShortlistField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A choice among more rows than a page can list.

    It takes any of its rows, but lists only the first few by `priority`, and the chosen one.
    """

    iterator = _Listed
    most_listed: int
    priority: Any

    def __init__(self, rows: QuerySet[Any], chosen: object, **options: Any) -> None:
        self._chosen = read_id(str(chosen or "")) or 0
        super().__init__(rows, required=False, **options)

    def listed(self) -> QuerySet[Any]:
        assert self.queryset is not None
        first = self.queryset.order_by(self.priority, "-pk").values("pk")[: self.most_listed]
        return self.queryset.filter(Q(pk__in=first) | Q(pk=self._chosen))
