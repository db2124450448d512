from notices import access
from notices.rendering import render_notices
from tests.notices.office import work
from tests.posts.fights.crowds import brawl


def test_a_fights_post_is_told_as_its_prose_and_a_few_short_cards(db):
    table = brawl()
    work()
    blows = " ".join(f"[ataque Ana, como Matón {number}]" for number in (1, 2, 3))
    table.post("GM", f"Cargan.\n\n{blows}\n\n[turno] [pasar, como Matón 1] [esquivar, como Matón 2]")
    work()
    rows = render_notices(table.user("Luis"), access.notices(table.user("Luis")))
    [excerpt] = (one for row in rows for one in row.rendered.excerpts if one.gist)
    assert excerpt.gist == "Cargan."
    fold, _round, more = excerpt.cards
    assert (fold, more) == ("Matón 1, Matón 2 y Matón 3 atacan a Ana · aciertos: 3 de 3", "Y 2 resultados más")
    # A mail has each card's whole line, but neither the fold's cards nor the round's summary.
    assert len(excerpt.lines) == 5
