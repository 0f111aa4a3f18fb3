from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from accounts.signin.guests import signed_in
from common import limits
from common.errors import Refused
from common.forms import posted, refusals_on, repeatable
from common.links import next_page

from . import actions, friends
from .forms import DeleteAccountForm, KeepAccountForm, ProfileForm
from .language import LANGUAGES
from .models import User


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ProfileForm(posted(request), user)
    if form.is_valid():
        limits.PROFILE_SAVES.spend(user.pk)
        actions.update_profile(user, **form.cleaned_data)
        response = redirect("profile")
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        messages.success(request, _("Saved."))
        for member in user.memberships.filter(namesake__gt=1, status="active"):
            taken = _("Someone in %(club)s has that name already, so there you are %(name)s.")
            messages.info(request, taken % {"club": member.club, "name": member})
        return response
    return render(request, "accounts/profile.html", {"form": form})


@login_required
@never_cache
def keep_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.is_guest:
        return redirect(next_page(request) or "profile")
    form = KeepAccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "username"):
            actions.keep_as_account(user, **form.cleaned_data)
            messages.success(request, _("Your account is ready, with all your chips and hands."))
            return redirect(next_page(request) or "home")
    return render(request, "accounts/keep.html", {"form": form})


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(posted(request), signed_in(request))
    if form.is_valid():
        with refusals_on(form):
            actions.delete_account(signed_in(request))
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language")
    if request.user.is_authenticated and language in LANGUAGES:
        User.objects.filter(pk=request.user.pk).update(language=language)
    return repeatable(set_language(request))


@login_required
@require_POST
def change_face(request: HttpRequest) -> HttpResponse:
    """Change the user's photo or animal. The picker's script gets back only the picker."""
    user, refusal = signed_in(request), None
    try:
        if photo := request.FILES.get("photo"):
            limits.PHOTOS.spend(user.pk)
            actions.wear_photo(user, photo.read())
        else:
            limits.ANIMALS.spend(user.pk)
            if "remove" in request.POST:
                actions.remove_photo(user)
            else:
                actions.wear_animal(user, request.POST.get("animal", ""))
    except Refused as refused:
        if "in_place" not in request.POST:
            raise
        refusal = refused
    if "in_place" not in request.POST:
        return redirect("profile")
    status = refusal.status if refusal else 200
    return render(request, "accounts/face.html", {"refusal": refusal}, status=status)


@login_required
@require_safe
def friend_list(request: HttpRequest) -> HttpResponse:
    return render(
        request, "accounts/friends.html", {"friendships": friends.friendships(signed_in(request))}
    )


@login_required
@require_POST
def answer_friend(request: HttpRequest, friendship_id: int) -> HttpResponse:
    user = signed_in(request)
    get_object_or_404(friends.friendships(user), pk=friendship_id)
    answer = friends.accept if "accept" in request.POST else friends.end
    answer(user, friendship_id)
    return redirect("friends")
