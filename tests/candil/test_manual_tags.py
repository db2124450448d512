"""The examples in the manual's tables of tags are real tags, in both languages."""

import re
from dataclasses import replace

from candil.manual.sources import Source
from rules.book import read_book
from tests.rules.examples import TABLES, with_examples
from tests.rules.wod.table import command, scene

BOOK = read_book(TABLES | {"conditions": {"blind": {"name": {"es": "Cegado", "en": "Blinded"}}}})


def examples(language):
    """Those in the first cell of each row that says who may write the tag, and whether that is only the GM."""
    text = Source("tags", language).path.read_text(encoding="utf-8").replace("Thug", "Matón")
    rows = re.findall(r"^\| (.+?) \|.+?\| (Anyone|GM|Cualquiera|Director) \|", text, re.M)
    return [(tag, who in ("GM", "Director")) for cell, who in rows for tag in re.findall(r"`\[(.+?)\]`", cell)]


def test_both_pages_show_the_same_verbs_and_who_may_write_them():
    world = replace(with_examples(scene()), book=BOOK)
    english, spanish = (
        [(command(world, tag).verb, for_the_gm) for tag, for_the_gm in examples(language)] for language in ("en", "es")
    )
    assert len(english) > 30
    assert english == spanish
    assert [verb.key for verb, for_the_gm in english if verb.gm_only and not for_the_gm] == []
