"""Getting a sign-in code on one device, and using it on another."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import CodeForm
from accounts.models import SignInCode
from common import limits
from common.direction import isolated
from common.errors import Refused
from common.forms import posted, refusals_on
from common.links import next_page
from common.text import read_code, read_id

from . import codes, sharing
from .guests import signed_in


@login_required
@never_cache
def another_device(request: HttpRequest) -> HttpResponse:
    session_key = request.session.session_key or ""
    if request.method == "POST":
        codes.make(signed_in(request), session_key)
        return redirect(request.path)
    context = {"code": codes.waiting(session_key), "minutes": codes.CODE_MINUTES}
    return render(request, "accounts/another_device.html", context)


def played_before(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "code"):
            code = codes.find(_digits(form.cleaned_data["code"]), limits.address(request))
            if not request.user.is_authenticated:
                return _use(request, code)
            query = {"next": next_page(request)}
            return redirect(reverse("use_code", args=[code.code], query=query))
    return render(request, "accounts/played_before.html", {"form": form})


def _digits(typed: str) -> str:
    digits = read_code(typed.rpartition("/d/")[2])
    if not (len(digits) == codes.DIGITS and digits.isdigit()):
        raise Refused(
            "A sign-in code has %(count)s digits. It is not the room code.", count=codes.DIGITS
        )
    return digits


@never_cache
def use_code(request: HttpRequest, code: str) -> HttpResponse:
    """Sign in by a code's link. A GET only asks, since chat programs fetch links for previews."""
    if SignInCode.objects.filter(code=code, user=request.user.pk or 0).exists():
        messages.info(request, _("You are already signed in on this device."))
        return redirect(next_page(request) or "home")
    found = codes.find(code, limits.address(request))
    if request.method == "POST":
        return _use(request, found)
    return render(request, "accounts/use_code.html", {"person": found.user})


@require_POST
def switch_person(request: HttpRequest) -> HttpResponse:
    """Switch to a guest who was put by on this device, or else make way for a new account."""
    if "guest" not in request.POST:
        sharing.make_way(request)
        return redirect(reverse("account_signup", query={"next": next_page(request)}))
    return welcome_back(request, sharing.take_up(request, read_id(request.POST["guest"])).name)


def _use(request: HttpRequest, code: SignInCode) -> HttpResponse:
    codes.use(request, code)
    return welcome_back(request, code.user.name)


def welcome_back(request: HttpRequest, name: str, onward: str = "home") -> HttpResponse:
    messages.success(request, _("Welcome back, %(name)s.") % {"name": isolated(name)})
    return redirect(next_page(request) or onward)
