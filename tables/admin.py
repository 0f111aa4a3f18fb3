from django.contrib import admin

from common.admin import ReadOnlyAdmin

from .models import Hand, Room


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ("pk", "name", "club", "created_at")
    exclude = ("state",)  # It holds the running hand's cards and seed.


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin):
    list_display = ("pk", "club", "number", "ended_at")
