from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from .actions import names  # noqa: F401  (connects its receiver)
