"""The owner's list of backups, and the way to a download."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import SignInAgainForm
from accounts.signin.guests import signed_in
from common.downloads import as_file
from common.errors import Refused
from common.forms import posted, refusals_on
from niuniu.ops import backup_folder
from niuniu.ops.background import BACKUP, DOWNLOAD, KEPT_SECONDS

from .access import for_the_owner

CHUNK_BYTES = 32 * 1024
"""Each is compressed on the event loop, while the tables wait."""
_SIGNED_IN_AGAIN_AT = "signed_in_again_at"


@for_the_owner
@never_cache
def backup_list(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        BACKUP.start("backup")
        return redirect("site_backups")
    context = {
        "is_running": BACKUP.is_running,
        "complaint": BACKUP.complaint,
        "backups": [(file.name, file.stat()) for file in reversed(backup_folder.ours())],
        "days_kept": settings.BACKUPS_KEPT,
    }
    return render(request, "owner/backups.html", context)


@for_the_owner
@never_cache
def ask_for_download(request: HttpRequest) -> HttpResponse:
    """Ask for the password, and then have the named backup packed, or else a new one."""
    source = _listed(name) if (name := request.GET.get("of")) else None
    form = SignInAgainForm(posted(request), signed_in(request))
    if form.is_valid():
        with refusals_on(form):
            label = source.stem.removeprefix("daily-") if source else timezone.localdate()
            target = DOWNLOAD.folder / f"niuniu-{label}.backup"
            DOWNLOAD.clear()
            DOWNLOAD.start("manage", "moving", "download", target, *filter(None, [source]))
            request.session[_SIGNED_IN_AGAIN_AT] = time.time()
            return redirect("download_page")
    return render(request, "owner/sign_in_again.html", {"form": form})


def _listed(name: str) -> Path:
    if found := next((file for file in backup_folder.ours() if file.name == name), None):
        return found
    raise Refused("That backup is no longer there. Choose another.")


def _has_signed_in_again(request: HttpRequest) -> bool:
    return bool(abs(time.time() - request.session.get(_SIGNED_IN_AGAIN_AT, 0)) < KEPT_SECONDS)


def _packed() -> Path | None:
    return next(DOWNLOAD.folder.glob("*.backup"), None)


@for_the_owner
@require_safe
@never_cache
def download_page(request: HttpRequest) -> HttpResponse:
    is_running, complaint, file = DOWNLOAD.is_running, DOWNLOAD.complaint, _packed()
    if not (_has_signed_in_again(request) and (is_running or complaint or file)):
        return redirect("ask_for_download")
    context = {"is_running": is_running, "complaint": complaint, "file": file}
    return render(request, "owner/download.html", context)


@for_the_owner
@require_safe
@never_cache
def download_file(request: HttpRequest) -> HttpResponseBase:
    if not (_has_signed_in_again(request) and (file := _packed())):
        return redirect("ask_for_download")
    return StreamingHttpResponse(
        _chunks(file.open("rb")), "application/octet-stream", headers=as_file(file.name)
    )


async def _chunks(file: BinaryIO) -> AsyncIterator[bytes]:
    """Under ASGI, Django's `FileResponse` would read the whole file before it sent any."""
    with file:
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk
