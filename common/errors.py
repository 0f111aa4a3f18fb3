"""How an action says no."""

from django.utils.translation import gettext

from .direction import isolated


class Refused(Exception):
    """A request that changed nothing. The reason is translated for whoever reads it."""

    status = 400

    def __init__(self, message: str, /, **params: object) -> None:
        super().__init__(message)
        self.message = message
        self.params = params

    def __str__(self) -> str:
        return gettext(self.message) % {
            name: isolated(str(value)) for name, value in self.params.items()
        }


class Forbidden(Refused):
    status = 403


class TooOften(Refused):
    status = 429


class Busy(Refused):
    status = 503
