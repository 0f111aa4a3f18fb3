"""A browser with no scripts: it reads a page's links and forms, and sends them as they stand."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from django.urls import reverse

from tests.support.client import Client


class Form:
    def __init__(self, action):
        self.action, self.fields, self.boxes, self.buttons, self.required = action, {}, {}, [], []

    def data(self, press=None, **typed):
        """`press` names a button; with none, Enter presses the first."""
        name, value = next(b for b in self.buttons if press in (None, b[0], b))
        return self.fields | typed | ({name: value} if name else {})


class Page(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        self.status, self.text = answer.status_code, answer.text
        self.url = answer.wsgi_request.get_full_path()
        self.links, self.forms, self._form, self._open = [], [], None, None
        self.feed(self.text)

    def form(self, having=None):
        """The first that has this field or button, or whose address ends so."""
        if having is None:
            return next(form for form in self.forms if "notices" not in form.fields)
        return next(
            form
            for form in self.forms
            if having in (*form.fields, *form.boxes, *dict(form.buttons))
            or form.action.endswith(having)
        )

    def handle_starttag(self, tag, attributes):
        given, form = dict(attributes), self._form
        name, value = given.get("name"), given.get("value") or ""
        if tag == "a" and "href" in given:
            self.links.append(urljoin(self.url, given["href"]).partition("#")[0])
        elif "hx-get" in given:
            self.links.append(given["hx-get"])
        elif tag == "form" and (given.get("method") == "post" or "hx-post" in given):
            self._form = Form(given.get("action") or given.get("hx-post") or self.url)
            self.forms.append(self._form)
        elif form is None or "disabled" in given or given.get("type") in ("button", "file"):
            return
        elif tag == "button":
            form.buttons.append((name, value))
        elif tag == "option":
            if self._open and ("selected" in given or self._open not in form.fields):
                form.fields[self._open] = value
        elif tag in ("select", "textarea"):
            self._open = name
        elif given.get("type") in ("checkbox", "radio") and "checked" not in given:
            form.boxes[name] = value or "on"
        elif tag == "input" and name:
            form.fields[name] = "on" if "checked" in given and "value" not in given else value
        if form and "required" in given and not form.fields.get(name) and tag == "input":
            form.required.append(name)

    def handle_data(self, text):
        if self.lasttag == "textarea" and self._open:
            self._form.fields[self._open] = text.strip()

    def handle_endtag(self, tag):
        self._open = None if tag in ("select", "textarea") else self._open
        self._form = None if tag == "form" else self._form


class Browser(Client):
    def __init__(self, who=None):
        super().__init__(enforce_csrf_checks=True)
        if who is not None:
            self.force_login(getattr(who, "user", who))

    def open(self, url):
        return Page(self.get(url, follow=True))

    def send(self, form, press=None, **typed):
        referer = {"Referer": "http://testserver/"}
        answer = self.post(form.action, form.data(press, **typed), follow=True, headers=referer)
        return Page(answer)

    def fill(self, url, having=None, press=None, **typed):
        return self.send(self.open(url).form(having), press, **typed)

    def twin(self):
        """This browser as it is now, to send what it would if the next answer never came."""
        twin = Browser()
        twin.cookies.load(
            {name: cookie.value for name, cookie in self.cookies.items() if cookie.value}
        )
        return twin

    @property
    def user(self):
        return self.get(reverse("manifest")).wsgi_request.user
