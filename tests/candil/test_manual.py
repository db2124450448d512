"""The manual: its links, its Spanish twins, and its pages inside the site."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from candil.manual.rendering import body
from candil.manual.sources import CONTENTS, FOLDERS, Source, contents, page_at, sections, source_of

SOURCES = [Source(path.stem, language) for language, folder in FOLDERS.items() for path in sorted(folder.glob("*.md"))]
TRANSLATED = [source.name for source in SOURCES if source.language == "es"]
STRUCTURE = {"heading_open", "table_open", "tr_open", "th_open", "fence", "list_item_open"}

tokens = cache(Source.tokens)


def links(block):
    return [unquote(child.attrs["href"]) for child in block.children or () if child.type == "link_open"]


def anchors(source):
    return [section.anchor for section in sections(source)]


def destination(source, address):
    """The page that a link leads to and the number of its section, which are the same in both languages."""
    parts = urlsplit(address)
    name = page_at(address) if parts.path else source.name
    if not name:
        return address.lstrip("./")
    known = anchors(source_of(name, source.language))
    assert not parts.fragment or parts.fragment in known, f"{source.path} links to {address}, which is no heading."
    return name, known.index(parts.fragment) if parts.fragment else 0


def outline(source):
    """For each section, its heading's level, tables, code blocks and lists, and where its links lead."""
    found = []
    for token in tokens(source):
        if token.type == "heading_open":
            found.append(([], set()))
        shapes, destinations = found[-1]
        if token.type in STRUCTURE:
            shapes.append(token.tag + token.info * (token.type == "fence"))
        destinations.update(destination(source, address) for address in links(token))
    return found


def test_the_contents_list_every_page():
    assert set(contents("en")) == {source.name for source in SOURCES} - {CONTENTS}
    assert list(contents("es")) == list(contents("en"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: f"{source.language}/{source.name}")
def test_links_lead_somewhere(source):
    assert [section.level for section in sections(source)].count(1) == 1
    assert tokens(source)[0].tag == "h1"
    for address in (address for token in tokens(source) for address in links(token)):
        parts = urlsplit(address)
        if not parts.scheme:
            assert (source.path.parent / parts.path).exists(), f"{source.path} links to {address}, which is no file."
            destination(source, address)


def test_every_page_for_players_and_gms_has_a_twin():
    for_the_table, _ = Source(CONTENTS, "en").path.read_text(encoding="utf-8").split("## For hosts")
    assert {CONTENTS, *re.findall(r"\]\((.+?)\.md\)", for_the_table)} == set(TRANSLATED)


@pytest.mark.parametrize("name", TRANSLATED)
def test_twins_have_the_same_structure(name):
    english, spanish = Source(name, "en"), Source(name, "es")
    assert len(sections(spanish)) == len(sections(english)), "One of them has a heading more."
    for section, ours, theirs in zip(sections(english), outline(english), outline(spanish), strict=True):
        assert theirs == ours, f"Under “{section.title}”, docs/{name}.md and docs/es/{name}.md differ."


def test_templates_link_to_pages_that_exist(settings):
    templates = (settings.ASSETS_DIR / "templates").rglob("*.html")
    pattern = r"""manual/link.html" with topic="(.+?)"|'manual:page' '(.+?)'"""
    named = {"".join(found) for path in templates for found in re.findall(pattern, path.read_text(encoding="utf-8"))}
    assert {"maps", "rulebook", "desk", "moving-in"} <= named <= set(contents("en"))


def read(client, address, language):
    response = client.get(address, headers={"Accept-Language": language})
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


@pytest.mark.parametrize(("language", "heading"), [("en", "For players"), ("es", "Para jugadores")])
def test_a_visitor_clicks_from_the_footer_through_the_pages(db, client, language, heading):
    front = read(client, "/accounts/login/", language)
    index = read(client, front.footer.find("a", string="Manual")["href"], language)
    assert index.main.h2.text == heading
    first = read(client, index.main.li.a["href"], language)
    assert first.find(rel="prev") is None
    second = read(client, first.find(rel="next")["href"], language)
    assert second.find(rel="prev")["href"] == index.main.li.a["href"]
    listed = [link["href"] for link in second.select(".manual-sections a")]
    assert listed
    assert listed == [f"#{heading['id']}" for heading in second.select("article :is(h2, h3)")]


def test_a_page_for_hosts_says_that_it_is_in_english(db, client):
    page = read(client, "/manual/hosting/", "es")
    assert (page.html["lang"], page.article["lang"]) == ("es", "en")
    assert "solo está en inglés" in page.main.text
    assert "solo está en inglés" not in read(client, "/manual/hosting/", "en").main.text


@pytest.mark.parametrize("address", ["/manual/nothing/", "/manual/README/", "/manual/es/"])
def test_only_listed_pages_are_served(db, client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_heading_answers_to_its_anchor_in_either_language(language):
    heading = BeautifulSoup(body(Source(CONTENTS, language)), "html.parser").h2
    assert {heading["id"], heading.span["id"]} == {"for-players", "para-jugadores"}


def test_what_a_page_becomes(tmp_path, monkeypatch):
    monkeypatch.setitem(FOLDERS, "en", tmp_path)
    (tmp_path / "sample.md").write_text(
        "# Title\n\n[a](tags.md#passages) [b](../hosting.md) [c](#más) [d](../rules/dice.py) [e](https://example.org/x.md)"
        " <b>\n\n## Más\n\n## Más\n\n| `Tag` | Does |\n|---|--:|\n| x | " + "long " * 10 + "|\n",
        encoding="utf-8",
    )
    page = BeautifulSoup(body(Source("sample", "en")), "html.parser")
    assert page.p.text == "a b c d e <b>"
    assert {link.text: unquote(link["href"]) for link in page.p("a")} == {
        "a": "/manual/tags/#passages",
        "b": "/manual/hosting/",
        "c": "#más",
        "e": "https://example.org/x.md",
    }
    assert [heading["id"] for heading in page("h2")] == ["más", "más-1"]
    assert page.table["class"] == ["wide", "pairs"]
    assert [cell.attrs for cell in page("td")] == [{"data-label": "Tag"}, {"data-label": "Does"}]


def test_search_puts_a_heading_first_and_links_to_it(db, client):
    page = read(client, "/manual/?q=DEADLINE", "en")
    assert page.select_one(".hits a")["href"] == "/manual/fights/#deadlines"
    assert page.select_one(".hits mark").text.lower().startswith("deadline")


@pytest.mark.parametrize("typed", ["deadline zqx", '"', "<script>zqx", "\x00"])
def test_a_search_that_finds_nothing_shows_the_contents(db, client, typed):
    page = BeautifulSoup(client.get("/manual/", {"q": typed}).text, "html.parser")
    assert page.select(".manual-contents")
    assert not page.select(".hits, main script")
