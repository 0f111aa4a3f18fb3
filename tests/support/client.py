import secrets

from django import test

from accounts.cookies import own_name


class Client(test.Client):
    """Like a page's form, each POST has a key of its own unless it is given one."""

    def post(self, path, data=None, *args, **options):
        return super().post(
            path, {"form_key": secrets.token_hex(16), **(data or {})}, *args, **options
        )

    @property
    def session_key(self):
        held = (self.cookies.get(name) for name in (own_name("sessionid"), "sessionid"))
        return next((cookie.value for cookie in held if cookie and cookie.value), "")
