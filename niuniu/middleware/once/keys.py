"""The key that a rendered form carries."""

import hashlib
import hmac
import json
import secrets

from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.utils.html import format_html

FIELD = "form_key"


def post_fields(request: HttpRequest) -> str:
    """The hidden fields that every POST form needs."""
    key = format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(16))
    return format_html("{}{}", csrf_input(request), key)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def content_of(request: HttpRequest, key: str) -> str:
    """A hash of what a form sent: equal for two taps, but not once it is edited after Back."""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    content = hmac.new(key.encode(), json.dumps([request.path, fields]).encode(), "sha256")
    for name in sorted(request.FILES):
        for upload in request.FILES.getlist(name):
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
    return content.hexdigest()
