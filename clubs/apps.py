from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from .actions import members  # noqa: F401  (connects its receivers)
