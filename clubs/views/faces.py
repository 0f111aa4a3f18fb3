"""Serving photos.

A page is the same for all who see it, so a photo's address decides who gets the photo.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from accounts.avatars import ANIMALS
from clubs.actions import faces

KEPT_SECONDS = 3600


@require_safe
@vary_on_cookie
def photo(request: HttpRequest, animal: str, key: str, on_tv_of: int | None = None) -> HttpResponse:
    """Serve a photo to those who may see it. Others get the animal, as if there were no photo.

    `on_tv_of` is the club with which this browser is paired as a TV, if any.
    """
    if animal not in ANIMALS:
        raise Http404
    if not (jpeg := faces.photo_for(request.user.pk, key, on_tv_of)):
        return redirect(static(f"faces/{animal}.svg"))
    response = HttpResponse(jpeg, content_type="image/jpeg")
    response["Cross-Origin-Resource-Policy"] = "same-origin"
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response
