import pytest

from tests.rulebook.pages import Pages


def built(pages, **picks):
    return pages.get("builder", **picks).context


@pytest.mark.parametrize(
    ("picks", "tag"),
    [
        (
            {
                "writes": "roll",
                "subject": ["Presence", "Intimidation"],
                "against": "target",
                "against.inner": "Resolve",
            },
            "Presencia + Intimidación, contra objetivo: Aplomo",
        ),
        (
            {"writes": "roll", "subject": "Strength", "modifier.formula": "{Vigor}", "difficulty.typed": "2"},
            "Fuerza, +{Vigor}, dif 2",
        ),
        (
            {"verb": "condition", "subject": "target", "condition": "Cegado", "duration.formula": "éxitos"},
            "[estado objetivo, Cegado, {éxitos} turnos]",
        ),
        (
            {"verb": "damage", "subject": "user", "wounds": "lethal", "wounds.formula": "min(margen, 3)"},
            "[daño yo, {min(margen, 3)} letal]",
        ),
        ({"verb": "heal", "subject": ["user", "target"], "cleared.typed": "1"}, "[curar yo y objetivo, 1]"),
        ({"verb": "regain", "subject": "user", "counter": "Vitae"}, "[recuperar yo, Vitae]"),
        ({"verb": "give", "subject": "target", "thing": "Venda"}, "[dar objetivo, Venda]"),
        ({"verb": "spawn", "subject": "Ghoul", "how_many.typed": "3"}, "[aparecer Ghoul, 3]"),
    ],
)
def test_it_writes_an_entrys_tags(gm, picks, tag):
    assert built(gm, **picks)["built"].tag == tag
    assert gm.client.post(gm.url("builder"), picks | {"do": "insert"}).json() == {"text": tag}


def test_a_bad_formula_is_refused_and_a_bearer_has_no_target(gm):
    picks = {"verb": "damage", "subject": "user", "wounds": "lethal"}
    assert "1 +" in built(gm, **picks, **{"wounds.formula": "1 +"})["refusal"]
    assert built(gm, **picks, writes="bearer", **{"wounds.formula": "objetivo.Fuerza"})["refusal"]
    assert "objetivo" not in [option.label for option in built(gm, writes="bearer")["fields"][0].options]


@pytest.mark.parametrize("fixture", ["table", "hitos_table"])
def test_every_verb_that_an_entry_may_hold_opens(request, fixture):
    pages = Pages(request.getfixturevalue(fixture))
    keys = [item.key for item in built(pages, verb="all")["entries"]]
    assert "damage" in keys
    assert not {"round", "time", "use", "table"} & set(keys)
    assert [built(pages, verb=key)["verb"].key for key in keys] == keys


def test_it_offers_the_traits_of_the_campaigns_sheets(hitos_table):
    hitos_table.stage.cast("Eva", {"arcane": {"Augurio": 3}})
    picks = {"writes": "roll", "subject": ["Willpower", "Augurio"], "difficulty.formula": "10 + objetivo.Voluntad"}
    assert built(Pages(hitos_table), **picks)["built"].tag == "Voluntad + Augurio, dif {10 + objetivo.Voluntad}"
