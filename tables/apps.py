from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from .actions.club_wide import receivers, scores_only  # noqa: F401  (connects them)
