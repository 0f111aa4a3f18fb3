"""Static files under an address that changes with their content, so browsers can keep them."""

import re

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from markupsafe import Markup
from servestatic.middleware import ServeStaticMiddleware

from common import build
from niuniu.middleware.proxies import Handler

_STAMPED = re.compile(r"/static/v-([0-9a-f]+)/(.+)")


def url(name: str) -> str:
    return static(name if settings.DEBUG else f"v-{build.stamp()}/{name}")


def page_script(name: str) -> Markup:
    """The tag for a script of static/js/pages: its bundle, or in development its source."""
    address = url(f"js/{'pages' if settings.DEBUG else 'bundles'}/{name}.js")
    return Markup('<script type="module" src="{}"></script>').format(address)


def stylesheet(name: str) -> Markup:
    """The tag for a sheet of static/css: its bundle, or in development its source."""
    address = url(f"css/{'' if settings.DEBUG else 'bundles/'}{name}.css")
    return Markup('<link rel="stylesheet" href="{}">').format(address)


def static_middleware(get_response: Handler) -> Handler:
    """Serve static files, and let browsers keep those at this version's stamped addresses.

    Another version's address gets today's file, which must not be kept under it. Pages pass
    ServeStatic by: it is only async, so each would go to the event loop and back on its way in.
    """
    serve: Handler = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(settings.STATIC_URL):
            return get_response(request)
        if not (stamped := _STAMPED.fullmatch(request.path_info)):
            return serve(request)
        request.path_info = f"/static/{stamped[2]}"
        response = serve(request)
        if stamped[1] == build.stamp() and response.status_code in (200, 304):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response

    return middleware
