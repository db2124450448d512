"""A reader's open pages."""

import re
from html import unescape


def button_of(response, name):
    """What a page's button sends."""
    return {name: re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]}


class OpenScene:
    """The last page of the table's scene, left open."""

    def __init__(self, table, name):
        self.client = table.client(name)
        self._follow(self.client.get(table.url("scene")).text)

    def _follow(self, html):
        self.url = unescape(re.search(r'id="poll" hx-get="([^"]*)"', html)[1])

    def poll(self):
        """What came, or None."""
        response = self.client.get(self.url)
        if response.status_code == 204:
            return None
        self._follow(response.text)
        return response.text
