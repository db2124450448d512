import re

import pytest
from django.urls import reverse

from campaigns.ledger.recording import editing
from posts import access
from posts.actions import saved_rolls
from posts.wording import as_text
from tests.table import Table

DIALOG = {"HX-Request": "true"}


def shown(table, name, **picks):
    return table.client(name).get(table.url("builder"), picks, headers=DIALOG).context


def sent(table, name, **picks):
    return table.client(name).post(table.url("builder"), picks, headers=DIALOG)


def offered(context):
    return {field.name: [option.label for option in field.options] for field in context["built"].fields}


def test_a_check_shows_its_pool_and_exact_odds_and_rolls_nothing(table):
    context = shown(table, "Ana", subject=["Strength", "Weaponry"], **{"modifier.typed": "-1"})
    assert context["built"].tag == "[tirada Fuerza + Armamento, -1]"
    assert context["forecast"].summary == "4 dados · 76\N{NO-BREAK SPACE}%"
    assert context["forecast"].parts == "Fuerza 3 + Armamento 2 − 1"
    assert not table.events


def test_it_offers_only_the_specialties_and_help_that_fit(db):
    table = Table("wod", {"Ana": {"sigilo": 1, "specialties": {"sigilo": ["sombras"], "pelea": ["boxeo"]}}, "Luis": {}})
    options = offered(shown(table, "Ana", subject=["Dexterity", "Stealth"]))
    assert (options["specialty"], "unaided" in options) == (["sombras"], False)
    table.post("Luis", "[ayudar Ana, con 2]", [8, 8])
    context = shown(table, "Ana", subject=["Dexterity", "Stealth"])
    assert "unaided" in offered(context)
    assert context["forecast"].parts.endswith("ayuda 2")


def test_a_second_characteristic_takes_the_place_of_the_first(hitos_table):
    context = shown(hitos_table, "Ana", subject=["Fortitude", "Reflexes", "Combat"], tapped="subject=Reflexes")
    assert context["built"].tag == "[tirada Reflejos + Combate]"


def test_a_modifier_alone_is_a_bare_pool(table):
    assert shown(table, "GM", verb="check", **{"modifier.typed": "5"})["built"].tag == "[tirada 5]"


def test_the_gm_acts_as_anyone(table):
    context = shown(table, "GM", verb="attack", subject=table["Ana"].key)
    assert context["built"].tag == "[ataque Ana, como Matón]"
    assert context["forecast"].odds


def test_a_player_gets_nothing_of_the_gms(table):
    context = shown(table, "Ana", verb="request", subject="Strength", force="on", **{"as": table["Luis"].key})
    assert context["built"].tag == "[tirada Fuerza]"


def test_a_request_for_another_verb(hitos_table):
    context = shown(hitos_table, "GM", asked="terror", whom="all", exposure="fear", secret_difficulty="on")
    assert context["built"].tag == "[pedir todos, terror miedo, dif secreta]"
    assert [name for name, hers in context["forecast"].asked if hers.odds] == ["Ana", "Luis"]


def test_what_cannot_work_now_says_why(table):
    reasons = {entry.key: entry.reason for entry in shown(table, "Ana", verb="all")["entries"]}
    assert {key for key, reason in reasons.items() if reason} == {
        "initiative",
        "pass",
        "escape",
        "stand",
        "first_aid",
        "stabilise",
    }
    assert not reasons.keys() & {"spend", "extended_next", "round"}


@pytest.mark.parametrize("system", ["wod", "hitos"])
@pytest.mark.parametrize("name", ["Ana", "GM"])
def test_every_form_opens_as_a_page(db, system, name):
    table = Table(system)
    client = table.client(name)
    for entry in shown(table, name, verb="all")["entries"]:
        assert client.get(table.url("builder"), {"verb": entry.key}).context["verb"].key == entry.key


def test_without_javascript_the_tag_goes_to_the_draft(table):
    response = table.client("Ana").post(table.url("builder"), {"subject": "Strength", "do": "insert"})
    assert response.url.endswith("#composer")
    assert access.draft(table.viewer("Ana"), table.scene).text == "[tirada Fuerza]"


@pytest.mark.parametrize("route", ["builder", "suggest"])
@pytest.mark.parametrize("name", ["spectator", "outsider"])
def test_it_is_for_those_who_write(table, route, name):
    assert table.client(name).get(table.url(route)).status_code == 404


def test_a_stranger_and_a_real_name_appear_nowhere(table):
    with editing(table.campaign, None):
        thug = table["Matón"]
        thug.alias = "El Alto"
        thug.save()
    table.stage.cast("Sombra", {"npc": True, "known": False})
    client = table.client("Ana")
    pages = [client.get(table.url("builder"), {"verb": verb}).text for verb in ("attack", "check")]
    pages += [client.get(table.url("suggest"), query).text for query in ({"typed": "ataque "}, {"key": "@"})]
    for page in pages:
        assert "El Alto" in page
        assert not re.search("Matón|Sombra", page)


def test_saved_rolls_are_their_owners_alone(table):
    roll = sent(table, "Ana", verb="attack", subject=table["Matón"].key, weapon="sword", do="save").context["saved"]
    assert roll.name == "Ataque · Matón · espada"
    assert shown(table, "Ana", saved=roll.key)["built"].tag == "[ataque Matón, con espada]"
    assert not shown(table, "GM", saved=roll.key, **{"as": table["Ana"].key})["saved"]
    sent(table, "Luis", forget=roll.key)
    assert list(shown(table, "Ana")["saved_rolls"]) == [roll]
    assert not sent(table, "Ana", forget=roll.key).context["saved_rolls"]


def test_the_limit_on_saved_rolls_is_named(table):
    for number in range(saved_rolls.MOST):
        saved_rolls.save_roll(table.viewer("Ana"), table["Ana"].key, str(number), {})
    assert "30" in sent(table, "Ana", subject="Strength", do="save").context["problem"]


@pytest.mark.parametrize(("system", "trait", "value"), [("wod", "Fuerza", "Strength"), ("hitos", "Combate", "Combat")])
def test_a_trait_on_the_sheet_opens_it_where_she_last_played(db, system, trait, value):
    table = Table(system)
    table.post("Ana", "Aquí estoy.")
    table.stage.scene("Otra", table.stage.characters)
    url = reverse("posts:roll_trait", args=[table.campaign.key, table["Ana"].key]) + f"?trait={trait}"
    assert url in table.client("Ana").get(table["Ana"].get_absolute_url()).text
    landed = table.client("Ana").get(url).url
    assert landed.startswith(table.url("scene") + "#roll?")
    assert landed.endswith(f"subject={value}")
    assert table.client("Luis").get(url).status_code == 404


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("Ana", "tir", "tirada "),
        ("Ana", "esq", "esquivar]"),
        ("Ana", "tirada des", "tirada Destreza"),
        ("Ana", "tirada Destreza", "tirada Destreza + Sigilo"),
        ("Ana", "tirada Destreza+sig", "tirada Destreza+ Sigilo"),
        ("Ana", "ataque Matón", "ataque Matón]"),
        ("Ana", "ataque Matón, imp", "ataque Matón, impetuoso"),
        ("Ana", "ataque Matón, con esp", "ataque Matón, con espada"),
        ("Ana", "tirada Fuerza, contra Luis: apl", "tirada Fuerza, contra Luis: Aplomo"),
        ("GM", "daño Ana, 3 le", "daño Ana, 3 letal"),
        ("GM", "pedir Ana y l", "pedir Ana y Luis"),
        ("GM", "pedir todos, ast", "pedir todos, Astucia"),
    ],
)
def test_suggestions(table, name, typed, expected):
    response = table.client(name).get(table.url("suggest"), {"typed": typed, "voice": table["Ana"].key})
    assert expected in [one.text for one in response.context["suggestions"]]


def test_suggestions_hold_no_score_of_anothers_sheet_and_no_verb_of_the_gms(table):
    def ask(typed):
        return table.client("Luis").get(table.url("suggest"), {"typed": typed, "voice": table["Luis"].key})

    assert [one.hint for one in ask("tirada 1, contra Ana: fuer").context["suggestions"]] == [""]
    assert ask("pedi").status_code == ask("risas").status_code == 204


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_the_help_page_explains_every_verb_and_clause(db, system):
    table = Table(system, packs=["mage"] * (system == "wod"))
    response = table.client("spectator").get(reverse("posts:help", args=[table.campaign.key]))
    verbs = response.context["for_everyone"] + response.context["for_the_gm"]
    assert len(verbs) == len(table.world().system.verbs)
    for verb in verbs:
        assert f"[{verb['example']}]" in as_text(response.text)
        assert all(one["help"] for one in (verb, *verb["clauses"])), verb


def test_a_perception_passage_has_each_readers_odds_and_wraps_the_text(table):
    picks = {"verb": "notice", "subject": ["Wits", "Composure"]}
    assert [name for name, hers in shown(table, "GM", **picks)["forecast"].asked if hers.odds] == ["Ana", "Luis"]
    answer = sent(table, "GM", do="roll", **picks).json()
    assert answer == {"text": "[percibir=Astucia + Compostura]", "closer": "[/percibir]", "roll": False}
    assert shown(table, "Ana", **picks)["built"].tag == "[tirada Astucia + Compostura]"


def test_wounds_of_two_kinds_in_one_tag(table):
    picks = {"verb": "damage", "subject": table["Ana"].key}
    [first] = (field for field in shown(table, "GM", **picks)["built"].fields if field.widget == "amount")
    for name, kind, amount in ((first.name, 0, "2"), (f"{first.name}-2", 1, "1")):
        picks |= {name: first.options[kind].value, f"{name}.typed": amount}
    assert shown(table, "GM", **picks)["built"].tag == "[daño Ana, 2 contundente, 1 letal]"


def test_with_nobody_to_ask_it_opens_on_dice_and_a_check_asks_how_many(db):
    table = Table("wod", {})
    assert shown(table, "GM")["verb"].key == "plain"
    assert shown(table, "GM", verb="check")["fields"][0].title == "Cuántos dados"
    assert not any("etiqueta" in entry.reason for entry in shown(table, "GM", verb="all")["entries"])


def test_a_fighter_starts_on_an_attack_with_her_weapon_and_the_foe_first(db):
    table = Table(
        "wod", {"Ana": {"weapons": {"navaja": {"kind": "melee", "damage": 1}}}, "Luis": {}, "Matón": {"npc": True}}
    )
    table.post("GM", "[combate Ana, Luis y Matón, declarado]")
    context = shown(table, "Ana")
    assert [tab.key for tab in context["tabs"]] == ["check", "attack", "dodge", "pass"]
    assert offered(context)["subject"] == ["Matón", "Luis"]
    assert [field.picked for field in context["fields"] if field.name == "weapon"] == [("navaja",)]
    unarmed = shown(table, "Ana", verb="attack", subject=table["Matón"].key)
    assert (unarmed["built"].tag, unarmed["declares"]) == ("[ataque Matón]", True)


def test_only_the_dying_are_offered_for_stabilising(table):
    table.post("GM", "[daño Luis, 8 letal]")
    assert offered(shown(table, "GM", verb="stabilise"))["subject"] == ["Luis"]
    assert offered(shown(table, "Ana", verb="stabilise"))["subject"] == ["Luis", "Matón"]


def test_the_targets_tell_of_no_hidden_wound_and_stay_when_none_fits(hitos_table):
    before = offered(shown(hitos_table, "Ana", verb="first_aid"))["subject"]
    hitos_table.post("GM", "[daño Matón, 1, oculta]")
    picked = shown(hitos_table, "Ana", verb="first_aid", subject=hitos_table["Luis"].key)
    assert offered(picked)["subject"] == before


def test_an_extended_action_is_listed_as_possible(table):
    assert [entry.reason for entry in shown(table, "Ana", verb="all")["entries"] if entry.key == "extended"] == [""]


def test_the_list_of_verbs_gives_the_reason_that_matters(table):
    table.post("GM", "[daño Luis, 8 letal]")
    reasons = {entry.key: entry.reason for entry in shown(table, "GM", verb="all")["entries"]}
    assert (reasons["check"], "Luis" in reasons["first_aid"]) == ("", True)


def test_whoever_is_dying_comes_first_and_is_told_that_they_cannot_act(table):
    assert "stabilise" not in [tab.key for tab in shown(table, "Ana")["tabs"]]
    table.post("GM", "[daño Luis, 7 letal]")
    assert shown(table, "Ana")["tabs"][0].key == "stabilise"
    assert offered(shown(table, "Ana", verb="stabilise"))["subject"][0] == "Luis"
    assert shown(table, "Luis", verb="attack")["built"].refusal.code == "cannot_act"


def test_a_weapon_that_is_not_on_the_sheet_is_pointed_out_beforehand(table):
    context = shown(table, "Ana", verb="attack", subject=table["Matón"].key, weapon="sword")
    assert context["rulings"] == ["espada: no está en la ficha"]


def reasons(table, name):
    return {entry.key: entry.reason for entry in shown(table, name, verb="all")["entries"]}


def test_with_no_roll_to_change_an_aspect_is_still_on_offer_and_no_guess_is_blamed_on_the_player(db):
    cast = {"Ana": {"aspects": ["Exboxeadora", "Terca"]}, "Luis": {"aspects": ["Cojera"]}}
    assert reasons(Table("hitos", cast), "Ana")["aspect"] == ""
    cast["Ana"]["drama"] = 0
    assert "Ana no tiene" in reasons(Table("hitos", cast), "Ana")["aspect"]


def test_the_lowest_die_is_not_written_as_the_highest(hitos_table):
    page = hitos_table.client("Ana").get(hitos_table.url("builder"), {"verb": "aspect"}).text
    assert re.findall(r'name="reroll"[^>]*>\s*<span>(\w)', page) == ["m", "C", "M"]


def test_a_length_of_time_is_in_days_until_another_unit_is_picked(table):
    assert shown(table, "GM", verb="time", **{"subject.typed": "2"})["built"].tag == "[tiempo 2 días]"


def test_the_narrators_list_goes_by_someone_who_can_act(table):
    table.post("GM", "[daño Matón, 7 letal]")
    assert reasons(table, "GM")["stabilise"] == ""


def test_the_one_who_is_dying_is_picked_already(table):
    table.post("GM", "Llega el Matón. [daño Matón, 1 letal] [daño Luis, 7 letal]")
    assert shown(table, "Ana", verb="stabilise")["built"].tag == "[estabilizar Luis]"


def test_an_aspect_says_which_dice_it_would_change(hitos_table):
    hitos_table.post("Ana", "[tirada Reflejos]", [8, 3, 5])
    context = shown(hitos_table, "Ana", verb="aspect", subject="Exboxeadora", reroll="M")
    assert context["forecast"].parts.endswith("m 3 · C 5 · M 8")


def test_the_dead_are_told_so_and_get_no_form(table):
    table.post("GM", "[daño Ana, 7 agravado]")
    context = shown(table, "Ana", verb="attack")
    assert (context["refusal"], context["fields"]) == ("Ana ha muerto.", [])


def test_the_list_of_verbs_names_nobody_who_was_not_chosen(table):
    for name in ("Ana", "GM"):
        assert reasons(table, name)["stabilise"] == "No hay con quién usarlo."
        assert not re.search("Matón|Luis", " ".join(reasons(table, name).values()))


def test_those_known_not_to_be_dying_are_not_offered_beside_a_stranger(table):
    table.post("GM", "[daño Matón, 7 letal, oculta]")
    assert "se desangra" in table.client("Ana").get(table.url("tracker")).text  # so the builder gives nothing away
    assert shown(table, "Ana", verb="stabilise")["built"].tag == "[estabilizar Matón]"
