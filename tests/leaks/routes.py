"""Every address of the site, taken from the URL configuration so that no new route can be forgotten."""

import io
import re
import zipfile
from itertools import product

from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from characters.models import Offer
from jobs.models import Job
from posts.models import Card, Post
from recruiting.models import Advert, Application, Message, Report
from rules.book import KINDS
from tests.jobs.worker import awaited

# Read by some route, and harmless to the others.
QUERY = {"q": "zqx"}


def _patterns(entries, prefix=""):
    for entry in entries:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        yield from _patterns(entry.url_patterns, regex) if hasattr(entry, "url_patterns") else [regex]


def arguments(table, scene):
    """What each parameter of a route may be. A route with one that is not here fails the tests."""
    campaign = table.campaign
    characters = list(campaign.characters.all())
    return {
        "campaign_key": [campaign.key],
        "scene_key": [scene.key],
        "number": [1],
        "post_key": Post.objects.filter(scene=scene).values_list("key", flat=True),
        "event_key": Card.objects.filter(post__scene=scene).values_list("event__key", flat=True),
        "offer_key": Offer.objects.filter(event__campaign=campaign).values_list("key", flat=True),
        "key": [character.key for character in characters],
        "object_id": sorted({campaign.pk, *(character.pk for character in characters)}),
        "member_key": campaign.members.values_list("key", flat=True)[:2],
        "invitation_key": campaign.invitations.values_list("key", flat=True),
        "page_key": campaign.pages.values_list("key", flat=True),
        "prepared_key": campaign.prepared_posts.values_list("key", flat=True),
        "subject_key": [scene.key, table["Luis"].key],
        "entry_key": campaign.entries.values_list("key", flat=True),
        "entry_kind": KINDS,
        "source_key": [f"{campaign.system}-creatures"],
        "chapter_key": campaign.chapters.values_list("key", flat=True),
        "picture_key": campaign.pictures.values_list("key", flat=True),
        "map_key": campaign.maps.values_list("key", flat=True),
        "import_key": campaign.imports.values_list("key", flat=True),
        "job_key": Job.objects.filter(campaign=campaign).values_list("key", flat=True),
        "advert_key": Advert.objects.filter(campaign=campaign).values_list("key", flat=True),
        "application_key": Application.objects.filter(advert__campaign=campaign).values_list("key", flat=True),
        "message_key": Message.objects.filter(application__advert__campaign=campaign).values_list("key", flat=True),
        "report_key": Report.objects.values_list("key", flat=True),
        "name": [table.user("Ana").username],
        "pk": [table.user("Ana").pk],
        # Whoever has one of these was given it.
        "token": ["x"],
        "uidb36": ["x"],
        "stem": ["x"],
        "cult_key": ["x"],
        "request_key": ["x"],
        "tool": ["retire"],
        "step_key": ["review"],
        "topic": ["tags"],
    }


def filled_with(values):
    """Every route, with each combination of the values that its parameters are given."""
    for regex in _patterns(get_resolver().url_patterns):
        template, names = normalize(regex)[0]
        assert set(names) <= values.keys(), f"Say in arguments() what /{template} takes."
        for combination in product(*(values[name] for name in names)):
            yield "/" + template % dict(zip(names, combination, strict=True))


def addresses(table, *, every_key=True):
    """Every route. Without `every_key`, each takes only a spread of its possible keys, which is much quicker."""
    found = {}
    for scene in table.campaign.scenes.all():
        values = {name: list(keys) for name, keys in arguments(table, scene).items()}
        if not every_key:
            values = {name: keys[len(keys) // 6 :: len(keys) // 3 + 1] for name, keys in values.items()}
        found |= dict.fromkeys(filled_with(values))
    return list(found)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def fetch(client, address, *, fragment=False, method="get"):
    """The status, and all that came back as text. Whatever the request changed is taken back."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    headers = {"HX-Request": "true"} if fragment else {}
    with transaction.atomic():
        response = getattr(client, method)(address, QUERY, headers=headers)
        response = awaited(client, response)
        body = response.getvalue()
        # What was put by for the next page, such as a quotation or a message, shows there.
        if response.status_code == 302 and "/accounts/" not in response.url and "#p-" not in response.url:
            body += client.get(response.url, follow=True).getvalue()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"\n".join(archive.read(name) for name in archive.namelist())
    kept = {name: value for name, value in response.headers.items() if name not in ("Expires", "Content-Length")}
    return response.status_code, f"{kept}\n{body.decode(errors='replace')}"


def without_chance(text):
    """Less what differs between any two requests: tokens, the key of a draft not yet begun, and the clock."""
    text = re.sub(r"[Hh]ace (?:\d+|un)\s(?:segundo|minuto)s?|\b[Aa]hora(?=</time>)", "", text)
    return re.sub(r'(name="(?:csrfmiddlewaretoken|key)" value="|X-CSRFToken": ")\w+', r"\1", text)
