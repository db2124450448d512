"""The demo's sample campaigns, as its two visitors find them."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from candil.demo import samples, tour, visitors
from candil.demo import settings as demo_settings
from candil.rehearsals.stage import GM
from characters.sheets import load_world
from posts.models import SavedRoll
from rules.dice import ScriptedDice
from rules.hitos import creation
from rules.hitos.degeneration import starting_degeneration
from rules.hitos.traits import CHARACTERISTICS, SKILLS
from rules.wod import advancement, traits
from tests.accounts.factories import UserFactory
from tests.audit import discrepancies


@pytest.fixture
def play(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    settings.ROOT_URLCONF, settings.TEMPLATES = demo_settings.ROOT_URLCONF, demo_settings.TEMPLATES
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, demo_settings.MIDDLEWARE[-1]]

    def played(name):
        sample = samples.read(name)
        people = (UserFactory(username=one, language=sample["language"]) for one in (visitors.GM, visitors.PLAYER))
        stage = samples.play_sample(name, *people)
        assert not list(discrepancies())
        assert all(stage.campaign.characters.get(name=name).portrait for name in sample["cast"])
        return stage

    return played


class Reader:
    def __init__(self, stage, name):
        self.campaign, self.client = stage.campaign, Client()
        self.client.force_login(stage.viewer(name).user)

    def page(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser").main

    def text(self, url):
        return " ".join(self.page(url).get_text(" ").split())

    def scene(self, title):
        return self.text(self.campaign.scenes.get(title__contains=title).get_absolute_url())

    def saved_tag(self):
        url = reverse("posts:builder", args=[self.campaign.key, self.campaign.scenes.get(fight__isnull=False).key])
        saved = {"saved": SavedRoll.objects.get().key}
        return self.client.get(url, saved, headers={"HX-Request": "true"}).context["built"].tag


def lacks(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


def players(stage):
    return {one.name: one.sheet for one in load_world(stage.campaign, list(stage.campaign.characters.all())).players}


def take_the_tour(stage, name):
    """Returns the visitor, who ends as the GM."""
    script, language = samples.read(name)["tour"], samples.read(name)["language"]
    client = Client(headers={"Accept": "text/html", "Accept-Language": language})
    assert "/demo/tour/1/" in client.get("/").text
    pages = [client.get(f"/demo/tour/{number + 1}/", follow=True) for number in range(len(tour.STEPS))]
    assert {page.context["viewer"].campaign for page in pages} == {stage.campaign}
    names = " ".join(page.resolver_match.url_name for page in pages)
    assert names == "page page page page void screen read"
    assert BeautifulSoup(pages[0].content, "html.parser").select_one("#text").text.strip() == script["draft"]
    assert [script["secret"] in page.text for page in pages[2:4]] == [True, False]
    assert "/demo/tour/4/" in pages[2].text
    return client


def test_the_world_of_darkness_sample(play):
    stage = play("wod")
    player, gm, curro = Reader(stage, "Candela"), Reader(stage, GM), Reader(stage, "Curro")
    root = stage.campaign.get_absolute_url()

    assert not lacks(player.text("/"), "Te toca", "Candela, por actuar", "Plazo")
    assert "Curro pide gastar experiencia" in gm.text("/")
    assert not lacks(player.text(root + "chronicle/"), "II. Martes de Carnaval", "Cómo jugamos", "La invitación")
    assert "Desde entonces vota lo que le mandan" in player.text(root + "story/")
    assert player.saved_tag() == "[tirada Destreza + Latrocinio]"
    assert sorted(stage.campaign.boundaries.values_list("kind", flat=True)) == ["line", "line", "veil"]

    cafe = stage.campaign.scenes.get(title__contains="Apolo").get_absolute_url()
    assert player.client.get(player.page(cafe).select_one("img[alt^=Tarjeta]")["src"]).status_code == 200
    assert not lacks(player.text(cafe), "algo en francés", "vámonos por la cocina", "ya revelado", "ese perfume")
    assert not lacks(player.scene("Piratas"), "cuatro pares de pasos", "Anulada", "pecado de nivel 6", "2 días")
    assert not lacks(gm.scene("Peinado"), "Escena privada", "A ciegas", "Dejar el balcón abierto")
    assert "Peinado" not in curro.text(root)

    ball = player.scene("baile")
    assert not lacks(ball, "11 feb 1812", "Declarada", "Madame Tijeras", "Cartuchos", "Junto al clave")
    assert not lacks(ball, "Con el pulso firme", "Sombra recortada 2", "atacan a Curro", "del lado del grupo")
    assert "con espuelas, y a nadie delante" in player.scene("Piratas")
    book = player.text(root + "rulebook/")
    assert not lacks(
        book, "Cegado", "Lengua de peinadora", "Caña de manzanilla", "Se dice en Cádiz", "Sombra recortada"
    )
    assert "Tijeretazo" not in book
    assert "Ardizone" not in ball
    assert "Junto al clave" not in curro.scene("baile")
    lore = stage.campaign.pages.get(kind="lore").get_absolute_url()
    assert ("la nuca" in player.text(lore), "la nuca" in curro.text(lore)) == (True, False)

    take_the_tour(stage, "wod")

    sheets = players(stage)
    # Two of his three wounds have healed.
    assert (sheets["Curro"].health.track, sheets["Curro"].morality) == ("X", 6)
    for sheet in sheets.values():
        for listed, dots in ((traits.ATTRIBUTES, advancement.ATTRIBUTE_DOTS), (traits.SKILLS, advancement.SKILL_DOTS)):
            spent = (
                advancement.creation_cost(listed[0].kind, (sheet.rating(t) for t in listed if t.category == category))
                for category in traits.CATEGORIES
            )
            assert tuple(sorted(spent, reverse=True)) == dots
        assert (len(sheet.specialties), sum(sheet.extras.values())) == (advancement.SPECIALTIES, advancement.MERIT_DOTS)


def test_the_hitos_sample(play):
    stage = play("hitos")
    player = Reader(stage, "Irene")

    assert "Irene, con una tirada pendiente" in player.text("/")
    assert player.saved_tag() == "[tirada Intelecto + Percepción]"
    assert not lacks(player.scene("Lo que deja"), "Terror para", "Bruno cambia su tirada", "Conocimiento + Profesión")
    assert "Flashback: no cambia ninguna ficha" in player.scene("412")
    assert not lacks(player.scene("Anselmo"), "turno 2", "17 sep 2005", "Degeneración +1 para Sagrario")
    assert not lacks(player.scene("Anselmo"), "cuaderno de escuela", "Caramelo de violeta", "En calma", "ahogado 2")

    for name, sheet in players(stage).items():
        assert sum(map(sheet.rating, CHARACTERISTICS)) == creation.CHARACTERISTIC_POINTS
        assert sum(map(sheet.rating, SKILLS)) + sum(sheet.arcane.values()) == creation.SKILL_POINTS
        assert sheet.degeneration == starting_degeneration(sheet) + (name == "Sagrario")
        assert sum(sheet.cult.attributes.values()) == 20


def test_the_english_sample_and_changing_seats(play):
    stage = play("d20")
    scene, root = stage.campaign.scenes.get(fight__isnull=False), stage.campaign.get_absolute_url()
    assert not lacks(Reader(stage, "Wren").text("/"), "Your move", "The yard at Harrow Gate")
    client = take_the_tour(stage, "d20")

    def as_player(page):
        client.get("/demo/gm/")
        return client.get("/demo/player/", {"next": page}, follow=True).wsgi_request.path

    assert as_player(scene.get_absolute_url()) == scene.get_absolute_url()
    assert as_player(root + "screen/") == root
    assert as_player(root + "characters/?q=a#b") == root + "characters/"
    for elsewhere in ("//elsewhere.invalid/", "/\\elsewhere.invalid/", "https://elsewhere.invalid/", ""):
        assert client.get("/demo/gm/", {"next": elsewhere}).url == "/"
    assert "7/7" in client.get(root).text
    assert "7/7" not in client.get("/demo/tour/end/", follow=True).text

    last = scene.posts.latest("sequence").sequence
    stage.post(scene, "Wren", samples.read("d20")["tour"]["draft"], ScriptedDice([12]))
    stage.post(scene, "Wren", "[use Return to sender, on Sergeant]", ScriptedDice([12, 3, 4]))
    assert "Postmarked" in Reader(stage, "Hob").scene("yard")

    # The next visitor has her action back.
    wren = scene.fight.fighters.filter(character__name="Wren")
    assert wren.get().acted
    client.get("/demo/tour/1/")
    assert not wren.get().acted
    assert stage.campaign.events.filter(undone=True, sequence__gt=last).count() == 1


def test_a_real_site_has_no_trace_of_the_demo(db, client):
    assert [page for page in ("/", reverse("account_login")) if "demo" in client.get(page).text] == []
