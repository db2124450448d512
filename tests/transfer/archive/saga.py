"""A campaign with a little of everything in it, and ways to take its archive apart."""

import io
import json
import re
import zipfile

from django.core.files.base import ContentFile
from PIL import Image

from campaigns.access import Viewer
from campaigns.actions import set_house_rules
from campaigns.ids import new_key
from campaigns.models import Role
from campaigns.pictures import redraw
from characters.actions.texts import write_texts
from chronicle.pages.actions import PageInput, save_page
from posts.actions.chapters import save_chapter
from posts.actions.edit import edit_post
from posts.actions.pictures import upload_picture
from posts.actions.void import void_event, void_wounds
from posts.models import Chapter
from tests.accounts.factories import UserFactory
from tests.table import Table
from transfer.archive.exporting import export_campaign
from transfer.archive.importing import import_campaign


def png(colour="teal"):
    drawn = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(drawn, "PNG")
    return ContentFile(drawn.getvalue(), name="a.png")


def saga(system="wod"):
    table = Table(system)
    gm, ana = table.viewer("GM"), table.viewer("Ana")
    wound = " letal" if system == "wod" else ""
    write_texts(ana, table["Ana"], portrait=redraw(png(), square=True), description="Lleva un paraguas roto.")
    picture = upload_picture(gm, table.scene, png("navy"))
    table.post("GM", f"Llueve. ![El mapa]({picture.get_absolute_url()}) [privado=Ana]Ves una llave.[/privado]")
    edit_post(ana, table.scene, table.post("Ana", "—¿Quién va?"), "—¿Quién *anda* ahí?")
    table.post("Luis", 'Me escondo. [tirada 2d6, "Escondite"]', to=[])
    cellar = table.stage.scene("El sótano", ["Ana"], "Huele a humedad.", private=True)
    table.post("Ana", "Bajo sola.", scene=cellar)
    save_chapter(gm, Chapter(campaign=table.campaign), "La llegada", "Todo *empezó* aquí.", [table.scene, cellar])
    save_page(gm, new_key(), PageInput("La ciudad", "Tiene un faro. [privado=Ana]Está apagado.[/privado]"))
    set_house_rules(gm, {"defense_wear": True, "default_difficulty": 16})
    table.post("GM", f"[daño Luis, 2{wound}]")
    void_event(gm, table.events.last(), "Era para otro")
    table.post("GM", f"[daño Ana, 1{wound}]")
    table.post("GM", "[combate todos, Matón]")
    table.post("GM", f"[daño Matón, 2{wound}] [daño Matón, 1{wound}]")
    table.post("GM", "[combate fin]")
    void_wounds(gm, table.events.get(text=f"daño Matón, 2{wound}"), "Estaba a cubierto")
    table.post("GM", "[combate todos, Matón]")
    table.post("Ana", "¡Toma! [ataque Matón]")
    return table


def gm_of(campaign):
    return Viewer.of(campaign.members.filter(role=Role.GM).earliest("pk"))


def exported(campaign):
    file = io.BytesIO()
    export_campaign(gm_of(campaign), file)
    return file.getvalue()


def imported(data, user=None):
    return import_campaign(user or UserFactory(), io.BytesIO(data)).campaign


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def content(data):
    """All but the moment, the campaign's key, the GM's account and the pictures' compression."""
    files = unzipped(data)
    manifest = json.loads(files.pop("archive.json"))
    found = {"tables": manifest["tables"]}
    for name, raw in files.items():
        if name.endswith(".json"):
            found[name] = json.loads(raw.decode().replace(manifest["campaign_key"], "KEY"))
        else:
            picture = Image.open(io.BytesIO(raw))
            found[name] = picture.size, [round(band / 16) for band in picture.getpixel((5, 5))]
    del found["tables/seats/00001.json"][manifest["made_by"] - 1]["kept_for"]
    return found


def changed(data, name, change):
    """The archive, with one of its JSON files changed in place by `change`."""
    files = unzipped(data)
    name = name if re.search(r"\.json$", name) else f"tables/{name}/00001.json"
    value = json.loads(files[name])
    change(value)
    return zipped(files | {name: json.dumps(value)})
