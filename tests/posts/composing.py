"""A composer as a browser without JavaScript works it."""

from html.parser import HTMLParser
from io import BytesIO

from PIL import Image


def png():
    drawn = BytesIO()
    Image.new("RGB", (40, 30), "teal").save(drawn, "PNG")
    return drawn.getvalue()


class _Form(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self.inside, self.in_text = {}, [], False, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == "composer"
        if not self.inside:
            return
        self.in_text = tag == "textarea"
        if tag == "input" and "name" in attrs and (attrs["type"] == "hidden" or "checked" in attrs):
            self.fields.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "option" and "selected" in attrs:
            self.fields["voice"] = attrs["value"]
        elif tag == "button" and "name" in attrs:
            self.buttons.append((attrs["name"], attrs["value"]))

    def handle_data(self, data):
        if self.in_text:
            self.fields["text"], self.in_text = data.removeprefix("\n"), False


class Tab:
    """One open page of the scene. Tabs of one person are as separate as her phone and her desk."""

    def __init__(self, table, name, client=None):
        self.table, self.client = table, client or table.client(name)
        self.reload()

    def reload(self):
        return self._show(self.client.get(self.table.url("scene")))

    def press(self, text=None, **button):
        """With no button, Publish."""
        if text is not None:
            self.fields["text"] = text
        return self._show(self.client.post(self.table.url("reply"), self.fields | button, follow=True))

    def save(self, text=None):
        return self.press(text, preview="yes")

    def roll(self, text=None, which=0):
        self.save(text)
        return self.press(roll=self.rollable[which])

    def address(self, *names):
        self.fields |= {"private": "on", "to": [self.table[name].key for name in names]}
        return self

    @property
    def text(self):
        return self.fields["text"]

    @property
    def to(self):
        if "private" not in self.fields:
            return None
        return {name for name in self.table.stage.characters if self.table[name].key in self.fields.get("to", ())}

    @property
    def rollable(self):
        return [value for name, value in self.buttons if name == "roll"]

    def _show(self, response):
        assert response.status_code == 200
        form = _Form(response.text)
        self.html, self.fields, self.buttons = response.text, form.fields, form.buttons
        return self
