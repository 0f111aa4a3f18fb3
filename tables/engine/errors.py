"""How the engine says no."""


class Illegal(Exception):
    """Something that the rules do not allow, and why. Whoever shows the message translates it."""

    def __init__(self, message: str, /, **params: object) -> None:
        super().__init__(message % params)
        self.message = message
        self.params = params


class BadSetting(Illegal):
    """A house rule that cannot work. `setting` is its key in a rules file."""

    def __init__(self, message: str, setting: str, /, **params: object) -> None:
        super().__init__(message, **params)
        self.setting = setting
