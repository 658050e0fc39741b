"""Reading a page's forms as a browser without JavaScript would."""

import html
import re
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


def words(response):
    """The page's text, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def errors(response):
    found = re.findall(r'id="([\w-]+)-error">([^<]*)', response.text)
    return {name: html.unescape(message) for name, message in found}


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.actions, self._open = [], [], None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append(MultiDict())
            self.actions.append(given.get("action"))
        elif tag in ("textarea", "select"):
            self._open = (tag, given["name"])
            self.forms[-1][given["name"]] = ""
        elif tag == "option" and "selected" in given:
            self.forms[-1][self._open[1]] = given["value"]
        elif tag == "input" and (given.get("type") not in ("checkbox", "radio", "file") or "checked" in given):
            self.forms[-1].add(given["name"], given.get("value") or "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.forms[-1][self._open[1]] += data

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._open = None


def forms(response):
    """For each form in the page's main part, where it goes and what it would send."""
    parser = _Fields()
    parser.feed(response.text.rpartition("<main")[2])
    return [(action or response.request.path, form) for action, form in zip(parser.actions, parser.forms, strict=True)]


def fields(response):
    return forms(response)[0][1]


def send(browser, page, **typed):
    """Types over the page's form and submits it. `city_1` stands for "city-1"."""
    data = fields(page)
    for name, value in typed.items():
        data.setlist(re.sub(r"_(\d+)$", r"-\1", name), value if isinstance(value, list) else [value])
    return browser.post(page.request.full_path.rstrip("?"), data=data, csrf=False, follow_redirects=True)
