"""Cards are cached once drawn. No reader is given another's, nor their own from before a change."""

import re

import pytest
from django.core.cache import caches

from campaigns.ledger.models import Event
from campaigns.ledger.recording import editing
from tests.table import Table

READERS = ("GM", "Ana", "Luis", "spectator")


def posts_for(table, reader):
    page = table.page(reader)
    return re.findall(r"<article.*?</article>", page, re.DOTALL)


def change(table, who, **values):
    character = table[who]
    for name, value in values.items():
        setattr(character, name, value)
    with editing(table.campaign, table.stage.gm):
        character.save()


def open_secrets(table):
    type(table.campaign).objects.update(secrets_open=True)


@pytest.mark.parametrize(("system", "pool"), [("wod", "Percepción"), ("hitos", "Intelecto + Percepción")])
def test_what_is_kept_is_what_would_be_drawn(db, system, pool):
    table = Table(system)
    table.post("Matón", f"Acecha. [tirada {pool}]")
    table.post("Ana", f"Miro. [tirada {pool}, ciega] [ataque Matón]")
    table.post("Luis", "Chist. [tirada 1d6]", to=["Ana"])
    table.post("GM", f"[pedir Ana y Matón, {pool}]")
    seen = []
    for happens in (
        lambda: None,
        lambda: change(table, "Matón", alias="Una sombra"),
        lambda: change(table, "Matón", sheet_open=True),
        lambda: change(table, "Matón", known=False),
        lambda: Event.objects.update(blind=False),
        lambda: open_secrets(table),
    ):
        happens()
        kept = [posts_for(table, reader) for reader in READERS]
        for reader, posts in zip(READERS, kept, strict=True):
            caches["cards"].clear()
            assert posts_for(table, reader) == posts
        assert kept not in seen, "the change showed nobody anything"
        seen.append(kept)
        # Kept again for everyone, to be found by the next round.
        for reader in READERS:
            posts_for(table, reader)


def test_a_name_with_braces_stays_as_typed(table):
    table.post("Ana", "Hola {key}")
    change(table, "Ana", name="{html} {0}")
    [post] = posts_for(table, "Luis")
    assert "<h2>{html} {0}</h2>" in post
    assert "Hola {key}" in post


def test_a_card_is_drawn_once_for_a_reader(table, monkeypatch):
    table.post("Ana", "Miro. [tirada 1d6]")
    first = posts_for(table, "Luis")
    monkeypatch.delattr("posts.cards.render.display_of")
    assert posts_for(table, "Luis") == first


def test_what_people_type_stays_text_in_a_byline_and_on_a_card(table):
    table.post("Luis", '[tirada 1d6, "<i>así"] [tirada 1d6, oculta]', to=["Ana"])
    change(table, "Luis", name="<i>Luis")
    change(table, "Ana", name="<i>Ana")
    [post] = posts_for(table, "GM")
    assert "<h2>&lt;i&gt;Luis</h2>" in post
    assert "<q>&lt;i&gt;así</q>" in post
    assert "<i>" not in post
    assert "&amp;lt;" not in post
