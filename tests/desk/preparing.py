import threading
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.audiences import GM_ALONE
from campaigns.ids import new_key
from chronicle.pages.actions import PageInput, save_page
from desk.prepared.timing import PreparedLoop

PDF = b"%PDF-1.4\n%%EOF\n"


def url(table, route, *args):
    return reverse(route, args=[table.campaign.key, *args])


def pdf(content=PDF):
    return SimpleUploadedFile("plano.pdf", content)


def clue(table, title="La carta", text="Ven a medianoche.", readers=GM_ALONE):
    page = save_page(table.viewer("GM"), new_key(), PageInput(title, text, "clue", readers))
    table.campaign.refresh_from_db()
    return page


def readers(table, page):
    names = [one.name for one in table.campaign.characters.filter(npc=False).order_by("pk")]
    return [name for name in names if table.client(name).get(page.get_absolute_url()).status_code == 200]


def friday():
    return timezone.localtime(timezone.now() + timedelta(days=4)).strftime("%Y-%m-%dT%H:%M")


def form(text="Amanece.", **fields):
    usual = {"key": new_key(), "name": "Viernes", "where": "new", "title": "El faro", "who": "party"}
    return usual | {"voice": "narrator", "text": text} | fields


def prepare(table, text="Amanece.", **fields):
    data = form(text, **fields)
    response = table.client("GM").post(url(table, "desk:prepare"), data)
    assert response.status_code == 302, response.context["form"].errors
    return table.campaign.prepared_posts.get(key=data["key"])


def days_pass(days=5):
    loop = PreparedLoop(threading.Event())
    loop.round(timezone.now() + timedelta(days=days))
    assert not loop.failing
