from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from .models import User


@admin.register(User)
class PersonAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "nickname", "kind", "is_active", "is_staff")
    list_filter = ("kind", "is_active", "is_staff")
    search_fields = ("username", "nickname")
    fieldsets = (*(UserAdmin.fieldsets or ()), (None, {"fields": ("nickname", "language")}))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Hands and the ledger refer to every user. Deactivate one instead.
        return False
