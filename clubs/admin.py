from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin

from .models import Account, AdminAct, Charge, Club, Debt, LuckCard, Member, Task, Transfer


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ("name", "created_at")
    search_fields = ("name",)
    readonly_fields = ("time_zone", "season", "created_at", "is_deleted")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("clubs.change_club")


@admin.register(Member)
class MemberAdmin(ReadOnlyAdmin):
    list_display = ("user", "club", "role", "status")
    list_filter = ("role", "status")
    search_fields = ("user__nickname", "user__username", "club__name")


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin):
    list_display = ("id", "club", "balance", "reserved")
    list_filter = ("kind",)


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "source", "target", "amount", "reason", "key")
    list_filter = ("reason",)


admin.site.register([AdminAct, Charge, Debt, LuckCard, Task], ReadOnlyAdmin)
