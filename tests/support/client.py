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
        cookie = self.cookies.get(own_name("sessionid")) or self.cookies.get("sessionid")
        return cookie.value if cookie else ""
