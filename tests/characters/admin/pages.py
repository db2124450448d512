"""An admin page as a browser holds it: what it would send back, and a way to type into it."""

from html.parser import HTMLParser

from django.urls import reverse


class OpenPage(HTMLParser):
    def __init__(self, client, url, response=None):
        super().__init__()
        self.client, self.url, self.data = client, url, {}
        self.response = response or client.get(url)
        assert self.response.status_code == 200
        self.text = self.response.text
        self._in_template, self._select, self._textarea = False, None, None
        self.feed(self.text[self.text.index('class="admin-form"') : self.text.index("</main>")])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._in_template |= tag == "template"
        if self._in_template:
            return
        name = attrs.get("name")
        if tag == "input" and attrs["type"] != "file" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.data[name] = ["on" if attrs["type"] == "checkbox" else attrs.get("value", "")]
        elif tag == "select":
            self._select = self.data.setdefault(name, [])
            self._select.append(None)
        elif tag == "option" and (self._select[-1] is None or "selected" in attrs):
            self._select[-1] = attrs["value"]
        elif tag == "textarea":
            self._textarea = self.data[name] = [""]

    def handle_data(self, data):
        if self._textarea:
            self._textarea[0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"
        self._textarea = None

    def send(self, typed=None, **more):
        """None unticks a box."""
        data = self.data | (typed or {}) | more
        return self.client.post(self.url, {name: value for name, value in data.items() if value is not None})

    def save(self, typed=None, **more):
        response = self.send(typed, **more)
        assert response.status_code == 302, response.context["errors"]
        return response

    def refused(self, typed=None, **more):
        return OpenPage(self.client, self.url, self.send(typed, **more))


def open_sheet(table, name):
    return OpenPage(table.client("GM"), reverse("admin:characters_character_change", args=[table[name].pk]))


def open_house_rules(table):
    return OpenPage(table.client("GM"), reverse("admin:campaigns_campaign_change", args=[table.campaign.pk]))
