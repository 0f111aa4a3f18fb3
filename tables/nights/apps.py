from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "tables.nights"

    def ready(self) -> None:
        from . import receivers  # noqa: F401  (connects them)
