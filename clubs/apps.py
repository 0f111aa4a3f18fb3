from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from .actions import endings, merging, names  # noqa: F401  (connects their receivers)
