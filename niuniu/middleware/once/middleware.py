"""Doing a form's work once, and giving its answer again."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from common import sql
from niuniu import errors

from . import keys
from .models import Answer

KEPT_FOR = timedelta(days=1)
SECOND_TAP = timedelta(seconds=5)
SESSION, CSRF = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_turns_lock = threading.Lock()


class OnceMiddleware:
    """Does each form's work once.

    It stands outside the session and the CSRF check, since signing in changes both.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (key := request.POST.get(keys.FIELD)):
            return self.get_response(request)
        held = {name: request.COOKIES.get(name, "") for name in (SESSION, CSRF)}
        answer = Answer(keys.digest(key), keys.content_of(request, key), held)
        try:
            with _alone(answer.key):
                earlier = Answer.objects.filter(key=answer.key, given_at__gt=_oldest()).first()
                if earlier and _also_answers(earlier, answer):
                    return _again(request, earlier, is_edited=earlier.content != answer.content)
                return self._work(request, answer)
        except OperationalError as error:
            return errors.could_not_save(error)

    def _work(self, request: HttpRequest, answer: Answer) -> HttpResponse:
        """Run the view, and store its answer if it redirects. Others are worked out afresh."""
        response = self.get_response(request)
        if response.status_code >= 500:
            transaction.set_rollback(True)
        elif response.status_code == 302 and not getattr(response, "is_repeatable", False):
            answer.location = response["Location"]
            answer.language = response.get("Content-Language", settings.LANGUAGE_CODE)
            answer.cookies = {name: [c.value, dict(c)] for name, c in response.cookies.items()}
            answer.save()
            Answer.objects.filter(given_at__lt=_oldest()).delete()
        return response


class KeyRequiredMiddleware(MiddlewareMixin):
    """Refuses a form with no key, once it has passed the CSRF check. Django's admin has no keys."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        assert request.resolver_match is not None
        if request.method != "POST" or request.resolver_match.namespace == "admin":
            return None
        if request.POST.get(keys.FIELD):
            return None
        text = _("That form came without its hidden fields. Reload the page and try again.")
        return errors.error_page(400, text)


def _oldest() -> datetime:
    return timezone.now() - KEPT_FOR


@contextmanager
def _alone(key: str) -> Iterator[None]:
    """A transaction that no other sending of this form shares its time with, on any process."""
    with _turns_lock:
        turn = _turns.setdefault(key, threading.Semaphore())
    with turn, sql.patient_transaction():
        if sql.locks_rows():
            sql.execute("SELECT pg_advisory_xact_lock(%s)", int(key[:15], 16))
        yield


def _also_answers(earlier: Answer, sending: Answer) -> bool:
    """Whether this is the same browser sending the same form, with or without the first answer.

    Another site can post a key that it knows, but not with the CSRF cookie that came with it.
    """
    before, now = earlier.held, sending.held
    after = before | {name: value for name, (value, _attributes) in earlier.cookies.items()}
    if now[CSRF] not in (before[CSRF], after[CSRF]):
        return False
    if now[SESSION] not in (before[SESSION], after[SESSION], ""):
        return False
    if after[SESSION] and after[SESSION] != now[SESSION]:
        # They were signed in and never heard. Even if they have edited the form since, doing it
        # again would make a second person of them.
        is_new = after[SESSION] != before[SESSION]
        return is_new and Session.objects.filter(pk=after[SESSION]).exists()
    return earlier.content == sending.content


def _again(request: HttpRequest, answer: Answer, *, is_edited: bool) -> HttpResponse:
    """Repeat a stored answer. Anything but a second tap is also told that nothing more was done."""
    response = HttpResponseRedirect(answer.location)
    for name, (value, attributes) in answer.cookies.items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    if is_edited or timezone.now() - answer.given_at > SECOND_TAP:
        with translation.override(answer.language):
            text = (
                _("That form had gone through already, so your later changes were not made.")
                if is_edited
                else _("You had sent that already, so it was not done again.")
            )
        told = CookieStorage(request)
        told.add(messages.INFO, text)
        told.update(response)
    return response
