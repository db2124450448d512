"""Every page of the site: those that a route shows, and those that take a mistake or a link to reach."""

from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.test import Client, RequestFactory, override_settings
from django.urls import reverse
from django.utils import timezone
from django.views.defaults import bad_request, permission_denied
from pytest_django.asserts import assertTemplateUsed

from accounts import actions as accounts
from accounts import owners
from campaigns import safety
from candil import views
from candil.backups.daily import Backup
from notices import collecting
from notices.mail import links
from recruiting import evidence
from recruiting.actions.reports import make_report
from tests.accounts.factories import PASSWORD
from tests.characters import making
from tests.characters.belongings.playing import table_with
from tests.jobs.worker import awaited
from tests.leaks import plot
from tests.leaks.routes import QUERY, arguments, client_of, filled_with
from tests.rulebook.pages import Pages
from tests.table import Table
from tests.transfer.past_posts.files import HEADER, ROWS, as_csv

LONG_WORD = "Supercalifragilisticoespialidoso" * 3
FORMATTED = f"""# Al alba

**Negrita**, *cursiva*, `código` y [un enlace](https://example.org/{LONG_WORD}). @Luis {LONG_WORD}

> Una cita.

| Quién | Dónde |
|---|---|
| {LONG_WORD} | El faro |

```
{LONG_WORD}
```

[spoiler]Era el farero.[/spoiler] [notas]Mañana no estoy.[/notas]"""


@dataclass
class Page:
    client: Client
    address: str
    response: HttpResponse
    # Whether a browser gets the same by asking for the address.
    by_address: bool = False

    @property
    def templates(self):
        return {template.name for template in getattr(self.response, "templates", [])}


def furnished(system):
    """The table of the leak tests, and a little of all else that a page may list."""
    table = plot.open_table(system)
    gm = table.user("GM")
    gm.is_superuser = True
    gm.save()
    if system == "hitos":
        table.stage.cast("Sectario", {"npc": True, "cult": {"name": "La Orden", "hitos": ["Fundada en 1900"]}})
    plot.plant_quiet_secrets(table)
    plot.plant_secrets_in_public(table)
    table.post("Ana", FORMATTED)
    making.fill(table, making.begin(table))
    making.send(table, making.fill(table, making.begin(table, name="Nuria")))
    safety.add_boundary(table.viewer("Ana"), "line", "Arañas")
    collecting.collect(table.campaign, timezone.now())
    return table


def routes_of(table):
    """Each route once or twice, with the keys that show most."""
    values = {name: list(keys)[:1] for name, keys in arguments(table, table.scene).items()}
    characters = table.campaign.characters.filter(name__in=["Ana", "zqxtruename", "Marta", "Nuria"])
    cults = table.campaign.cults.all()
    values |= {
        "key": [character.key for character in characters],
        "object_id": {table.campaign.pk, *(one.pk for one in [*characters[:2], *cults])},
        "post_key": [post.key for post in table.scene.posts.filter(text__contains="zqxaddedlater")],
        "event_key": list(arguments(table, table.scene)["event_key"])[-1:],
        "step_key": [*making.LEGAL[table.campaign.system], "story", "finish"],
        "cult_key": [cult.key for cult in cults],
        "token": ["x", *table.campaign.invitations.values_list("token", flat=True)],
    }
    return list(dict.fromkeys(filled_with(values)))


def by_route(user, addresses):
    client = client_of(user)
    for address in addresses:
        # Reading a scene marks it as read, and the browser has yet to see it.
        with transaction.atomic():
            response = client.get(address, QUERY)
            transaction.set_rollback(True)
        assert response.status_code < 500, address
        if response.status_code in (200, 403, 404) and "text/html" in response["Content-Type"]:
            if response.streaming:
                yield Page(client, address, HttpResponse(response.getvalue()))
            elif response.text.lstrip().lower().startswith("<!doctype"):
                yield Page(client, f"{address}?q={QUERY['q']}", response, by_address=response.status_code == 200)


def belongings():
    table = table_with()
    table.post("GM", '[estado Ana, Cegado, 3 turnos] [estado Ana, Gafe] [guardar "Oro", 30] [dar Ana, Talismán]')
    stash, using = reverse("posts:stash", args=[table.campaign.key]), f"{table.url('builder')}?verb=use&subject=Mirada"
    for name, addresses in (("Ana", [stash, using]), ("GM", [table["Ana"].get_absolute_url(), table.url("tracker")])):
        client = table.client(name)
        yield from (Page(client, address, client.get(address)) for address in addresses)


def beings():
    table = Table("wod", {"Ana": {"being": "Mago", "traits": {"Fuerzas": 2}}}, packs=["mage"])
    gm, key = table.client("GM"), table.campaign.entries.get(kind="beings").key
    marta = making.begin(table)
    gm.post(making.url("step", marta, "concept"), {"being": key})
    for address in (
        table["Ana"].get_absolute_url(),
        reverse("rulebook:edit", args=[table.campaign.key, key]),
        f"{table.url('builder')}?verb=cast&vulgar=on",
        *(making.url("step", marta, step) for step in ("being", "gear")),
    ):
        yield Page(gm, address, gm.get(address))


def own_game():
    table = Table("custom")
    gm = table.client("GM")
    pages = (("sheet", ""), ("field", "?name=PG"), ("group", "?name=Combate"), ("check", ""))
    forms = [reverse(f"game:{page}", args=[table.campaign.key]) + query for page, query in pages]
    for address in (*forms, table["Ana"].get_absolute_url(), making.url("step", making.begin(table), "part-3")):
        yield Page(gm, address, gm.get(address))


def off_the_routes(table):
    gm, ana, nobody = (table.client(name) for name in ("GM", "Ana", "anonymous"))
    key, player = table.campaign.key, table.user("Ana")

    def get(client, address):
        return Page(client, address, client.get(address, follow=True))

    def post(client, address, **fields):
        return Page(client, address, client.post(address, fields, follow=True))

    yield post(nobody, reverse("account_login"), login="Nadie", password="mal")
    yield get(nobody, accounts.reset_path(player))
    yield get(nobody, reverse("accounts:welcome", args=[accounts.make_link(table.user("GM"), "Eva").token]))
    yield post(nobody, reverse("account_signup"))
    with override_settings(EMAIL_URL="memorymail://", SITE_URL="https://candil.example.org"):
        yield get(nobody, reverse("account_reset_password"))
        yield get(ana, reverse("notices:choices"))
    for route in (links.CONFIRM, links.UNSUBSCRIBE):
        yield get(ana, links.signed(route, player).removeprefix(links.absolute("")))
    yield post(gm, reverse("accounts:reset_link", args=[player.pk]), password=PASSWORD)
    owners.make_owner(table.user("GM"), table.user("Luis").pk)
    yield get(gm, reverse("accounts:unmake_owner", args=[table.user("Luis").pk]))
    yield get(gm, reverse("accounts:site_history"))
    with patch("candil.backups.daily.latest", return_value=Backup(Path("candil.zip"), timezone.now(), 5_000_000)):
        yield get(gm, reverse("download_backup"))
    yield post(gm, reverse("campaigns:settings", args=[key]))
    advert = table.campaign.advert
    yield get(table.client("outsider"), reverse("recruiting:apply", args=[advert.key]))
    yield post(nobody, reverse("recruiting:apply", args=[advert.key]), text="A medio escribir.")
    yield post(nobody, reverse("recruiting:try"), example="secret")
    make_report(player, evidence.of_advert(advert), "No me gusta.")
    yield get(gm, reverse("recruiting:reports"))
    yield post(gm, reverse("admin:characters_character_change", args=[table["Ana"].pk]))

    yield from own_game()
    yield from belongings()
    yield from beings()

    yield get(gm, table.url("void_in_post", table.post("GM", "[px Ana, +1] [px Luis, +1]").key))

    source = table.campaign.imports.create(name="a.csv")
    yield get(gm, reverse("transfer:undo_import", args=[key, source.key]))
    for rows in ([HEADER, *ROWS], [HEADER, ["El faro", "01/02/2020", "Ana", "Hola."]], [list("ABCD"), *ROWS]):
        address, sheet = reverse("transfer:upload_posts", args=[key]), SimpleUploadedFile("a.csv", as_csv(rows))
        yield Page(gm, address, awaited(gm, gm.post(address, {"sheet": sheet})))

    rulebook = Pages(table)
    yield Page(gm, rulebook.url("book"), rulebook.upload("[items.Anillo]\n[items.Llave]", replace="on"))
    yield post(gm, rulebook.url("new", "creatures"), stat_line="Ogro: Tamaño 7, hacha, feo")
    yield post(gm, rulebook.url("new", "powers"), name="Rayo", roll="1d6, dif 4", **{"try": ""})
    yield post(gm, rulebook.url("new", "tables"))

    book = gm.get(reverse("books:html", args=[key]))
    yield get(gm, book.url)
    yield Page(gm, book.url, HttpResponse(awaited(gm, book).getvalue()))
    for address in (reverse("notices:list"), book.url, reverse("jobs:list")):
        yield get(gm, address)

    safety.ask_for_pause(table.viewer("Ana"))
    yield post(gm, reverse("campaigns:view_as", args=[key]), member=table.viewer("Ana").member.key)
    yield post(gm, table.url("reply"), text="Sin querer.")

    yield post(table.client("Ana", enforce_csrf_checks=True), table.url("reply"), text="A medio escribir.")
    request = RequestFactory().post("/", {"text": "A medio escribir."})
    request.user = player
    for template, view, *causes in (
        ("400.html", bad_request, Exception()),
        ("403.html", permission_denied, Exception()),
        ("413.html", views.too_large, 1000),
        ("429.html", views.too_often, 60),
        ("500.html", views.server_error),
        ("503.html", views.bucket_failed, Exception()),
        ("507.html", views.disk_full),
        ("too_long.html", views.too_long, ["A medio escribir."]),
    ):
        with assertTemplateUsed(template_name=template) as used:
            response = view(request, *causes)
        response.templates = used.rendered_templates
        yield Page(ana, "/", response)

    player.set_unusable_password()
    player.save()
    yield get(client_of(player), reverse("account_set_password"))
