"""Whatever is typed, the composer answers with a post or a refusal, and no page gains a script."""

import os
import re
from html.parser import HTMLParser

import pytest
from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaigns.ids import new_key
from posts.writing.draft import PostRefused
from rules.systems import SYSTEMS
from tests.table import Table

# FUZZ=5000 looks further.
EXAMPLES = int(os.environ.get("FUZZ", "30"))
ATTACKS = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "' onfocus='alert(1)",
    "</textarea><svg onload=alert(1)>",
    "[a](javascript:alert(1))",
    "![a](JaVa&#115;cript:alert(1))",
    "<javascript:alert(1)>",
    '[a](https://a.b/ "\\" onclick=\\"alert(1)")',
    '<a hx-get="/alert(1)">',
    "{{ alert(1) }} %(name)s {0}",
]
MARKUP = [
    *["[privado=Ana]", "[/privado]", "[idioma=latín]", "[/idioma]", "[spoiler]", "[/spoiler]", "[notas]", "[/notas]"],
    *["[percibir=Astucia]", "[/percibir]", "[dice]", "[/dice]", "[[", "]]", "[", "]", "\\", "`", "```\n", "**", "_"],
    *["> ", "\n", "\n\n", "- ", "|a|\n|-|\n", "@Ana", "\0", "\u202e", "\r"],
]
ARGUMENTS = [
    *["Ana", "Luis", "Matón", "todos", "Fuerza", "Pelea", "Astucia + Compostura", "Reflejos + Combate", "Exboxeadora"],
    *["0", "1", "3", "-1", "+2", "999", "1000000", "9" * 30, "٣", "²", "2d6", "1d0", "1d6/0", "3 días", "2 letal"],
    *["con espada", "como Ana", "dif 9", "contra Luis:", "fin", "m/C/M", ":", "=", '"', "(", ")"],
]

attacks = st.sampled_from(ATTACKS)
noise = st.text(st.characters(codec="utf-8"), max_size=6)


@st.composite
def tags(draw, system):
    """Mostly of the verb's own clauses, or nearly all would be refused at their second word."""
    verb = draw(st.sampled_from(SYSTEMS[system].verbs))
    argument = st.sampled_from(ARGUMENTS)
    clause = st.sampled_from([clause.words.es for clause in verb.clauses if clause.words] or ["oculta"])
    part = clause | st.builds("{} {}".format, clause, argument) | argument | attacks.map('"{}"'.format) | noise
    subject = draw(st.just("") | argument)
    return "[" + ", ".join([f"{verb.words.es} {subject}", *draw(st.lists(part, max_size=2))]) + "]"


def texts(system):
    sound = st.sampled_from(['[tirada 2d6, "{}"]', "[privado=Ana]{}[/privado]", "[spoiler={}]a[/spoiler]", "{}"])
    sound |= st.sampled_from(["[idioma={}]a[/idioma]", "[dice={}]2d6[/dice]", "[privado={}]a[/privado]"])
    piece = tags(system) | st.builds(str.format, sound, attacks) | st.sampled_from(MARKUP) | noise
    return tags(system) | st.lists(piece, min_size=1, max_size=4).map(" ".join)


class Scripts(HTMLParser):
    """Everything in a page that a browser would run, other than the site's own files."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag in ("script", "iframe", "object", "embed") and not dict(attributes).get("src", "").startswith(
            "/static/"
        ):
            self.found.append(tag)
        for name, value in attributes:
            fetches = name.startswith("hx-") and "alert" in (value or "")
            runs = name in ("href", "src", "action") and re.match(r"\s*(javascript|data):", value or "", re.I)
            if name.startswith("on") or fetches or runs:
                self.found.append(name)


def test_the_search_for_scripts_finds_them():
    assert Scripts('<script></script><b onclick=a><a href=" JavaScript:a">').found == ["script", "onclick", "href"]


@pytest.mark.parametrize(
    "system", [pytest.param(key, marks=() if key == "wod" else pytest.mark.slow) for key in SYSTEMS]
)
def test_any_text_gives_a_post_or_a_refusal_and_never_a_script(db, system):
    table, outcomes = Table(system), set()
    clients = {name: table.client(name) for name in ("GM", "Ana")}
    voices = {"GM": "narrator", "Ana": table["Ana"].key}

    @settings(max_examples=EXAMPLES)
    @given(texts(system), st.sampled_from(list(clients)))
    @example(f"[tirada 2d6, «{ATTACKS[1]}»] {' '.join(ATTACKS)}", "Ana")
    @example(f"[privado=Ana]{' '.join(ATTACKS)}[/privado]", "GM")
    @example(f"[tirada {ATTACKS[0]}]", "GM")
    def send(text, who):
        with transaction.atomic():
            events, form = (
                table.events.count(),
                {"text": text, "voice": voices[who], "key": new_key(), "confirmed": "on"},
            )
            script = {"Accept": "application/json"}
            preview = clients[who].post(table.url("reply"), form | {"preview": "yes"}, headers=script).json()
            assert not preview["sent"]
            answer = clients[who].post(table.url("reply"), form, headers=script).json()
            assert bool(answer["sent"]) != bool(answer["refused"])
            assert answer["sent"] or table.events.count() == events
            pages = [*preview["parts"].values(), *answer["parts"].values(), clients[who].get(table.url("scene")).text]
            assert [Scripts(page).found for page in pages] == [[]] * len(pages)
            outcomes.add((bool(answer["sent"]), table.events.count() > events))
            transaction.set_rollback(True)

    send()
    assert outcomes == {(False, False), (True, False), (True, True)}


def test_passages_have_a_limit(table):
    passage = "[privado=Ana]a[/privado] "
    assert table.post("GM", passage * 200).passages.count() == 200
    with pytest.raises(PostRefused) as refused:
        table.post("GM", passage * 201)
    assert [(one.code, one.span[0]) for one in refused.value.mistakes] == [("markup.too_many_passages", 5000)]


def test_references_have_a_limit(table):
    reference = f"[#{table.post('GM', '[tirada 1d6]').cards.get().event.key}] "
    assert table.post("GM", reference * 200).cards.count() == 200
    with pytest.raises(PostRefused) as refused:
        table.post("GM", reference * 201)
    assert [one.code for one in refused.value.mistakes] == ["markup.too_many_references"]
