"""A form as a browser holds it: what it would send back, and a way to type into it."""

from html.parser import HTMLParser


class OpenForm(HTMLParser):
    """The page's first form that has the field named `having`."""

    def __init__(self, client, url, having="shown", response=None):
        super().__init__()
        self.client, self.url, self.having, self.forms = client, url, having, [{}]
        self.response = response or client.get(url)
        assert self.response.status_code == 200
        self.text, self._select, self._textarea = self.response.text, None, None
        self.feed(self.text)
        self.data = next(form for form in self.forms if having in form)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif tag in ("input", "select", "textarea") and "name" in attrs:
            values = self.forms[-1].setdefault(attrs["name"], [])
            if tag == "select":
                self._select = values
                values.append(None)
            elif tag == "textarea":
                values.append("")
                self._textarea = values
            elif attrs["type"] in ("checkbox", "radio"):
                values += [attrs.get("value", "on")] * ("checked" in attrs)
            elif attrs["type"] != "file":
                values.append(attrs.get("value", ""))
        elif tag == "option" and self._select is not None and (self._select[-1] is None or "selected" in attrs):
            self._select[-1] = attrs["value"]

    def handle_data(self, data):
        if self._textarea:
            self._textarea[0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "select":
            self._select[:] = [value for value in self._select if value is not None]
            self._select = None

    def send(self, headers=None, **typed):
        """What is typed stays in the page. None unticks a box."""
        self.data |= {name: [] if value is None else value for name, value in typed.items()}
        return self.client.post(self.url, self.data, headers=headers)

    def autosave(self, **typed):
        return self.send({"HX-Request": "true"}, **typed)

    def save(self, **typed):
        response = self.send(**typed)
        assert response.status_code == 302, response.context["form"].errors
        return response

    def refused(self, **typed):
        """The page that comes back."""
        return OpenForm(self.client, self.url, self.having, self.send(**typed))
