"""A campaign with every kind of secret in it. Ana is in on most of them; Luis is in on none.

A new kind of secret is planted here, with a marker of its own.
"""

import re
from pathlib import Path

from django.core.files.base import ContentFile

from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers
from candil.rehearsals.maps import lay_out
from characters.actions.create import create_character
from characters.models import Status
from chronicle.pages.actions import PageInput, save_page
from chronicle.reading.bookmarks import set_bookmark
from desk.models import PlannedScene, PreparedPost
from desk.prepared.actions import save_prepared
from desk.screen.notes import write_note
from posts.actions.chapters import save_chapter
from posts.actions.edit import delete_post, edit_post
from posts.actions.handouts import hand_out
from posts.actions.maps import create_map
from posts.actions.pace import set_standing_order
from posts.actions.pins import pin
from posts.actions.publish import publish
from posts.models import Chapter
from posts.writing.draft import Writing
from recruiting.actions.adverts import save_advert
from recruiting.actions.applications import apply, send_message
from recruiting.actions.drafts import save_draft as save_message_draft
from recruiting.actions.proposals import save_proposal
from rules.dice import SystemDice
from tests.accounts.factories import UserFactory
from tests.table import CASTS, AnyDice, Table

MARK = "zqx"
_MARKED = re.compile(rf"{MARK}[a-z]+")
MARKERS = set(_MARKED.findall(Path(__file__).read_text(encoding="utf-8")))
# What noticing takes, and dice with which only Ana notices.
NOTICING = {
    "wod": ("Astucia", [8, 1, 1, 2, 1, 2]),
    "hitos": ("Intelecto + Percepción", [9, 9, 9, 2, 2, 2, 2, 2, 2]),
    "custom": ("Percepción", [19, 2, 2]),
}


def markers_in(text):
    """Whole markers only: a random token or a font may hold their first letters by chance."""
    return MARKERS.intersection(_MARKED.findall(text.lower()))


def open_table(system):
    """The harder case: anyone may read the campaign."""
    table = Table(system, CASTS[system] | {"Eva": {}})
    table.campaign.public = True
    table.campaign.save()
    table.post("GM", "Llueve sobre el puerto.")
    table.post("Luis", "—Qué noche. [tirada 1d6]")
    save_page(table.viewer("GM"), "thecitypag", PageInput("La ciudad", "Huele a sal."))
    table.stage.write_book({"items": {"Anillo": {"success": "[curar objetivo, 1]"}}, "creatures": {"Rata": {}}})
    save_advert(table.viewer("GM"), text="Se busca **gente**.", questions="¿Por qué?", seats=2, published=True)
    return table


def plant_quiet_secrets(table):
    """Secrets that change nothing that Luis may see."""
    system, gm = table.campaign.system, table.viewer("GM")
    _plant_secret_entries(table)
    table.post("GM", "[privado=Ana, Eva]zqxpassage[/privado]")
    opening = table.scene.posts.first()
    edit_post(gm, table.scene, opening, f"[privado=Ana]zqxslippedin[/privado] {opening.text}")
    table.post("Ana", "[privado]zqxforthegm[/privado]")
    table.post("GM", 'zqxaddressed [tirada 1d6, "zqxaddressedroll"]', to=["Ana", "Eva"])
    table.post("Ana", '[tirada 1d6, oculta, "zqxhidden"]')
    table.post("Ana", '[tirada 1d6, ciega, "zqxblind"]')
    table.post("GM", '[tirada 1d6, como Luis, oculta, "zqxbehindhisback"]')
    traits, dice = NOTICING[system]
    table.post("GM", f"[percibir={traits}]zqxnoticed[/percibir]", dice)
    table.post("GM", f'[pedir Ana, {traits}, oculta, "zqxrequest"]')
    delete_post(table.viewer("Ana"), table.scene, table.post("Ana", "zqxdeletedsecret", to=["Eva"]))

    cellar = table.stage.scene("zqxscenetitle", ["Ana", "Eva"], "zqxscenesummary", private=True)
    table.post("Ana", 'zqxinscene [tirada 1d6, "zqxsceneroll"]', scene=cellar)
    pin(gm, cellar, "zqxpinned")
    save_chapter(gm, Chapter(campaign=table.campaign), "zqxchapter", "zqxrecap", [cellar])
    save_page(
        gm, "theletterp", PageInput("zqxpagetitle", "zqxhandout", "handout", Readers(frozenset({table["Ana"].key})))
    )
    save_page(gm, "theplanpag", PageInput("El plan", "zqxgmpage", readers=GM_ALONE))
    save_page(gm, "thecitypag", PageInput("La ciudad", "Huele a sal. [privado=Ana]zqxoldpage[/privado]"))
    save_page(gm, "thecitypag", PageInput("La ciudad", "Huele a sal. [privado=Ana]zqxpagepassage[/privado]"))
    save_page(
        gm,
        "theclueone",
        PageInput("zqxcluetitle", "zqxclue", "clue", GM_ALONE, pdf=ContentFile(b"%PDF-zqxpdf", "a.pdf")),
    )
    table.post("GM", "[entregar zqxcluetitle, a Ana]")
    hand_out(table.viewer("Ana"), "theclueone", [table["Eva"].key], table["Ana"].key, "passeditto")
    planned = PlannedScene(title="zqxplanned", chapter="zqxplannedchapter", notes="zqxplannednote")
    save_prepared(gm, PreparedPost(name="zqxdraftname", text="zqxprepared", planned=planned))
    write_note(gm, table.scene, "zqxscenenote")
    create_map(gm, "zqxnextmap", columns=3, rows=3)
    set_bookmark(gm, table.scene.posts.first(), "zqxbookmark")

    table.stage.cast("zqxstranger", {"npc": True, "known": False, "description": "zqxstrangerlooks"})
    table.post("zqxstranger", "zqxwhisper", to=["Ana"])
    create_character(gm, "zqxunapproved", status=Status.SUBMITTED, player=table.viewer("Ana").member)
    ana, luis = table["Ana"], table["Luis"]
    ana.background, ana.gear, luis.gm_notes = "zqxbackground", "zqxgear", "zqxgmnotes"
    ana.player_notes.create(by=ana.player, text="zqxnotes")
    ana.save()
    luis.save()
    set_standing_order(table.viewer("Ana"), ana.key, '[pasar, "zqxstandingorder"]')
    whisper = Writing("zqxnaming", "narrator", frozenset({ana.key}), next=frozenset({ana.key, luis.key}))
    publish(gm, table.scene, whisper, dice=AnyDice())
    campaign_actions.invite(gm, "player", "zqxinvitation")
    rival = apply(
        UserFactory(username=f"zqxapplicant {table.campaign.key}"), table.campaign.advert, [("¿Por qué?", "zqxanswer")]
    )
    save_proposal(rival, {"name": "zqxproposed"})
    send_message(gm.user, rival, Writing("zqxreply"), SystemDice())
    save_message_draft(gm.user, rival, Writing("zqxreply unsent"))


def _plant_secret_entries(table):
    """Secret entries, and secrets inside entries that everyone reads."""
    secret = {"secret": True, "text": "zqxentrytext"}
    success = '[estado objetivo, zqxcurse] [curar objetivo, 1] [curar yo, 1, oculta, "zqxhiddentag"]'
    table.stage.write_book(
        {
            "conditions": {"zqxcurse": secret},
            "powers": {"zqxgift": secret | {"needs": {"zqxneed": 1}}},
            "items": {"zqxrelic": secret, "Anillo": {"success": success}},
            "tables": {"zqxgmtable": {"dice": "1d2", "rows": {"1-2": "zqxtablerow"}}},
            "creatures": {"zqxbeast": secret, "Rata": {"counters": {"zqxfleas": 3}}},
        }
    )


def plant_secrets_in_public(table):
    """Secrets inside things that everyone reads."""
    post = table.post("GM", "zqxearlierversion")
    edit_post(table.viewer("GM"), table.scene, post, "Amanece. [privado=Ana]zqxaddedlater[/privado]")
    table.post("GM", "Antes [privado=Ana, Luis]a dos [privado=Ana]zqxnested[/privado][/privado] después.")
    table.post("GM", "Reza: [idioma=latín]zqxlatin[/idioma]")
    table.post("Ana", '> [privado=Eva]zqxquoted[/privado]\n\nY tira. [privado][tirada 1d6, "zqxpassageroll"][/privado]')
    delete_post(table.viewer("Ana"), table.scene, table.post("Ana", "zqxdeleted"))

    sheet = {"wod": {"traits": {"zqxpower": 3}}, "hitos": {"arcane": {"zqxpower": 3}, "aspects": ["zqxaspect"]}}
    sheet["custom"] = {"Clase": "zqxpower zqxaspect"}
    masked = {"npc": True, "alias": "El del sombrero", "counters": {"zqxcounter": 3}} | sheet[table.campaign.system]
    table.stage.cast("zqxtruename", masked)
    rolls = {"wod": "Destreza + zqxpower", "hitos": "Voluntad + zqxpower, aspecto zqxaspect", "custom": "Sigilo"}
    table.post("zqxtruename", f"Sonríe. [tirada {rolls[table.campaign.system]}]")
    table.post("zqxtruename", "Se relame. [gastar zqxcounter] [ataque Luis]")
    table.post("GM", "[recuperar zqxtruename, zqxcounter]")
    if table.campaign.system == "wod":
        table.post("GM", '[extendida Fuerza + Destreza, dif 40, como Luis, oculta, "zqxtask"]')
    elif table.campaign.system == "hitos":
        table.post("GM", '[degeneración Luis, +1, oculta, "zqxcause"]')
        table.post("GM", "[pedir Luis, Reflejos, contra zqxtruename: Voluntad + zqxpower]")
    table.post("GM", '[daño Luis, 1{}, oculta, "zqxwound"]'.format(" letal" if "traits" in masked else ""))
    table.post("GM", "[combate todos, declarado] [combate zqxstranger, oculta]")
    table.post("Ana", '[tirada 1d6, oculta, "zqxsummedup"] [pasar, oculta, "zqxcarriedout"]')
    table.post("GM", "[pasar, como zqxstranger, oculta] [turno]")
    table.post("Ana", '[pasar, oculta, "zqxdeclared"]')
    places = {"Ana": "A1", "Luis": "A2", "zqxstranger": "C1", "zqxtruename": "B2"}
    lay_out(table.stage, table.scene, "....# .o...", places, name="zqxmapname", fog_from=3)


def readers_of(table):
    """Those from whom every secret is kept, by name. Eva's player was in on some until she was removed."""
    removed = table.viewer("Eva")
    campaign_actions.remove(Viewer.of(table.stage.gm), removed.member)
    other_gm = UserFactory()
    campaign_actions.start_campaign(other_gm, name="Otra", system=table.campaign.system)
    applicant = apply(UserFactory(), table.campaign.advert, [("¿Por qué?", "Porque sí.")])
    save_proposal(applicant, {"name": "Nadia"})
    return {
        "an applicant": applicant.user,
        "anonymous": None,
        "outsider": table.user("outsider"),
        "spectator": table.user("spectator"),
        "the other player": table.user("Luis"),
        "a removed player": removed.user,
        "another campaign's GM": other_gm,
    }
