"""Plays two campaigns on release 0.1.0 and saves them in this folder. `make.sh` runs it with that release's code."""

import json
import subprocess
import sys
from pathlib import Path

from candil.chronicle.archive.exporting import export_campaign
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import translation
from snapshots import DRAFT, PASSWORD, migration_digests, reading
from tests.candil.chronicle.archive.saga import png

from campaigns.pictures import redraw
from characters.actions import drafts, experience
from characters.actions.edit import editing_sheet
from characters.actions.texts import write_texts
from posts.actions.edit import edit_post
from posts.actions.pictures import upload_picture
from posts.actions.reveal import WHOLE_POST, reveal
from posts.actions.void import void_event
from tests.leaks import plot
from tests.posts.composing import Tab

READERS = ("GM", "Ana", "Luis", "spectator")


def play(system):
    table = plot.open_table(system)
    gm, ana, scene = table.viewer("GM"), table.viewer("Ana"), table.scene
    plot.plant_quiet_secrets(table)

    write_texts(ana, table["Ana"], portrait=redraw(png(), square=True), description="Lleva un paraguas roto.")
    picture = upload_picture(gm, scene, png("navy")).get_absolute_url()
    table.post("GM", f"Un mapa. [privado=Ana]![zqxmap]({picture})[/privado]")
    edit_post(ana, scene, table.post("Ana", "—¿Quién va?"), "—¿Quién *anda* ahí?")
    post = table.post("GM", "Una carta. [privado=Ana]zqxrevealed[/privado] [privado=Ana]zqxstillsecret[/privado]")
    reveal(gm, scene, post, [post.passages.earliest("pk").key], [table["Luis"].key])
    reveal(gm, scene, table.post("GM", "zqxrevealedtoall", to=["Ana"]), [WHOLE_POST], None)

    wound = " letal" if system == "wod" else ""
    table.post("GM", f'[daño Luis, 2{wound}, "Una teja"]')
    void_event(gm, table.events.last(), "Era para otro")
    table.post("GM", f"[daño Ana, 1{wound}]")
    to_void = table.events.last().key
    with editing_sheet(table["Ana"], gm.member, "Por su diario") as character:
        character.xp += 30
        character.save()
    # The release stored its own reasons as text, in the language of whoever made the edit.
    with translation.override("en"):
        drafts.submit(gm, guided := drafts.start(gm, "Portero"), anyway=True)
        skill = "skill:drive" if system == "wod" else "culture"
        experience.approve(gm, experience.ask(ana, table["Ana"], skill, cost=3))
    # It leaves a fight open, with a round behind it and an action declared.
    plot.plant_secrets_in_public(table)

    clients = {name: signed_in(table.user(name)) for name in READERS}
    Tab(table, "Ana", clients["Ana"]).save(DRAFT)
    home = table.campaign.get_absolute_url()
    sheets = [f"{home}characters/{table[name].key}/" for name in ("Ana", "Luis", "zqxtruename")]
    addresses = [
        *(table.url("page", number, scene=one) for one in table.campaign.scenes.all() for number in pages_of(one)),
        table.url("tracker"),
        *sheets,
        f"{sheets[0]}history/",
        f"{home}characters/{guided.key}/history/",
        *(f"{home}pages/{page.key}/" for page in table.campaign.pages.all()),
        f"{home}search/?q=zqxrevealed",
        picture,
    ]
    return table, {
        "key": table.campaign.key,
        "scene": table.url("scene"),
        "void": f"{home}void/{to_void}/",
        "usernames": {name: table.user(name).username for name in READERS},
        "sessions": {name: client.cookies[settings.SESSION_COOKIE_NAME].value for name, client in clients.items()},
        "readings": {name: {one: read(client, one) for one in addresses} for name, client in clients.items()},
    }


def pages_of(scene):
    return sorted(set(scene.posts.values_list("page", flat=True)))


def signed_in(user):
    client = Client()
    assert client.post("/accounts/login/", {"login": user.username, "password": PASSWORD}).status_code == 302
    return client


def read(client, address):
    response = client.get(address)
    return reading(response.status_code, response.getvalue())


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def main(folder):
    folder, database = Path(folder), connection.vendor
    settings.ALLOWED_HOSTS.append("testserver")
    settings.RATE_LIMITS = {}
    # These sessions have to last as long as the test does.
    settings.SESSION_COOKIE_AGE *= 100
    call_command("migrate", verbosity=0)
    site = {"cookie": settings.SESSION_COOKIE_NAME, "csrf_cookie": settings.CSRF_COOKIE_NAME, "campaigns": {}}
    for system in ("wod", "hitos"):
        table, site["campaigns"][system] = play(system)
        if database == "sqlite":
            with (folder / f"archive-{system}.zip").open("wb") as file:
                export_campaign(table.viewer("GM"), file)
    write_json(folder / f"site-{database}.json", site)
    write_json(folder / "migrations.json", migration_digests())
    (backup := folder / f"backup-{database}.zip").unlink(missing_ok=True)
    subprocess.run([sys.executable, "-m", "candil", "backup", backup], check=True)
