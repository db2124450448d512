"""A word that became a verb after a post was published is still prose in it."""

import pytest

from posts.actions.edit import edit_post
from posts.actions.redrawing import redraw_post
from posts.models import Post
from posts.writing import plan
from posts.writing.quoting import quotation
from rules.tags.editions import EDITION

PROSE = "[dar la vuelta] [mover ficha] [Estado: cansada] [usar con cuidado"


def old_post(table, monkeypatch, text):
    first = plan.vocabulary("wod", 1)
    with monkeypatch.context() as patch:
        patch.setattr(plan, "vocabulary", lambda system, edition=1: first)
        post = table.post("Ana", text)
    Post.objects.filter(pk=post.pk).update(edition=1)
    return Post.objects.get(pk=post.pk)


def test_redrawing_quoting_and_editing_keep_its_prose_and_its_roll(table, monkeypatch):
    post = old_post(table, monkeypatch, f"{PROSE}\n\n[tirada 1d6]")
    [card] = post.cards.all()
    assert all(update.values == update.stored for update in redraw_post(table.campaign, post))
    quoted = quotation(table.viewer("Luis"), post)
    assert "[dar la vuelta]" in quoted
    assert quoted.index(card.event.key) > quoted.index("cuidado")
    assert edit_post(table.viewer("Ana"), table.scene, post, f"Pues sí. {post.text}") == ""
    assert (post.plain.strip(), list(post.cards.all()), post.edition) == (f"Pues sí. {PROSE}", [card], 1)


def test_an_old_post_with_no_such_prose_takes_the_new_verbs_when_edited(table, monkeypatch):
    post = old_post(table, monkeypatch, "Hola.")
    table.post("GM", "[dar Ana, Venda]")
    assert edit_post(table.viewer("Ana"), table.scene, post, "Hola. [dejar Venda]") == "[dejar Venda]"
    assert Post.objects.get(pk=post.pk).edition == EDITION


@pytest.mark.parametrize(("system", "words"), [("wod", 101), ("hitos", 77)])
def test_the_first_edition_gains_no_word(system, words):
    """A new verb, or a new word for an old one, goes in rules/tags/editions.py."""
    first = {word for verb in plan.vocabulary(system, 1).verbs for word in verb.words.spellings}
    assert len(first) == words
