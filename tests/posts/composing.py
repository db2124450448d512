"""A composer as a browser without JavaScript works it."""

from html.parser import HTMLParser
from io import BytesIO

from PIL import Image

# For a browser. Playwright's routes can miss the save that a tab sends as it closes.
OFFLINE = "() => { window.fetch = () => Promise.reject(new TypeError()); }"


def png():
    drawn = BytesIO()
    Image.new("RGB", (40, 30), "teal").save(drawn, "PNG")
    return drawn.getvalue()


class ComposerForm(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self.inside, self.in_text = {}, [], False, False
        self.choices = []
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
        if tag == "input" and attrs["type"] == "radio":
            self.choices.append((attrs["name"], attrs["value"]))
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
        form = ComposerForm(response.text)
        self.html, self.fields, self.buttons = response.text, form.fields, form.buttons
        self.choices = form.choices
        return self


class EditTab(Tab):
    """The page on which a post is edited."""

    def __init__(self, table, name, post, client=None):
        self.url = table.url("edit", post.key)
        super().__init__(table, name, client)

    def reload(self):
        return self._show(self.client.get(self.url))

    def press(self, text=None, **button):
        """With no button, Save. If that works, `saved` is true and the tab stays as it was."""
        if text is not None:
            self.fields["text"] = text
        response = self.client.post(self.url, self.fields | button)
        self.saved = response.status_code == 302
        return self if self.saved else self._show(response)

    def choose(self, which):
        """Tick that radio button of the page."""
        name, value = self.choices[which]
        self.fields[name] = value
        return self
