"""The Rulebook tab, as someone without JavaScript works it."""

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rulebook.loading import book_of
from rules.book import KINDS, write_entry
from tests.jobs.worker import awaited
from tests.open_form import OpenForm

BOOK = {
    "conditions": {"Cegado": {"text": "No ve nada.", "modifiers": {"attacks": -3, "defense": -2}}},
    "powers": {
        "Mirada": {
            "cost": {"Vitae": 1},
            "roll": "Presencia + Intimidación, contra objetivo: Compostura",
            "success": "[estado objetivo, Cegado, {éxitos} turnos]",
            "botch": "[daño yo, 1 contundente]",
        }
    },
    "items": {"Venda": {"consumed": True, "success": "[curar objetivo, 1]"}},
    "tables": {"Rumores": {"dice": "1d6", "rows": {"1-3": "Silencio.", "4-6": "Un grito. [estado objetivo, Cegado]"}}},
    "creatures": {"Ghoul": {"fuerza": 3, "pelea": 2, "powers": ["Mirada"], "items": {"Venda": 2}}},
}


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").main.get_text(" ").split())


def rows(name, *given):
    """What a field of rows sends."""
    return {f"{name}.{place}": list(cells) for place, cells in enumerate(zip(*given, strict=True))}


class Pages:
    def __init__(self, table, reader="GM"):
        self.campaign, self.client = table.campaign, table.client(reader)

    def url(self, route, *args):
        return reverse(route if ":" in route else f"rulebook:{route}", args=[self.campaign.key, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def read(self, route="book", *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return words(response)

    @property
    def book(self):
        self.campaign.refresh_from_db()
        return book_of(self.campaign)

    def entry(self, name):
        return next(filter(None, (self.book.named(kind, name) for kind in KINDS.values())), None)

    def values(self, name):
        return write_entry(self.entry(name))[1]

    def new(self, kind, query=""):
        return OpenForm(self.client, self.url("new", kind) + query)

    def edit(self, name):
        return OpenForm(self.client, self.url("edit", self.entry(name).key))

    def upload(self, text, **fields):
        file = SimpleUploadedFile("libro.toml", text if isinstance(text, bytes) else text.encode())
        return awaited(self.client, self.client.post(self.url("transfer:upload_rulebook"), {"file": file, **fields}))

    def confirm(self, review):
        form = OpenForm(self.client, self.url("transfer:review_rulebook"), "seen", review)
        return awaited(self.client, form.send())

    def undo(self):
        """Void the latest change in the rulebook's history."""
        address = BeautifulSoup(self.get("history").text, "html.parser").select_one(".history a[href*=void]")["href"]
        return OpenForm(self.client, address, "reason").send(reason="Un error")
