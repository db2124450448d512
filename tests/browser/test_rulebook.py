"""A power is defined, used, felt, outlasted and voided, with no tag typed."""

import pytest
from playwright.sync_api import expect

from tests.audit import discrepancies
from tests.browser.test_fights import catch_up
from tests.table import Table

CAST = {
    "Ana": {"presencia": 1, "intimidacion": 1, "counters": {"Vitae": 3}},
    "Thug": {"npc": True, "fuerza": 3, "pelea": 2},
}


def in_english(table, name):
    user = table.user(name)
    user.language = "en"
    user.save()
    return user


def begin_entry(gm, kind, name):
    gm.get_by_role("link", name="Rulebook").first.click()
    gm.get_by_text("New entry").click()
    gm.locator(".menu-list").get_by_role("link", name=kind, exact=True).click()
    gm.get_by_label("Name", exact=True).fill(name)


def define_the_gaze(gm):
    begin_entry(gm, "Condition", "Blinded")
    modifiers = gm.get_by_role("group", name="Modifiers")
    modifiers.get_by_role("combobox").first.select_option(label="Its attacks")
    modifiers.get_by_label("How much").first.fill("-3")
    gm.get_by_role("button", name="Save").click()

    begin_entry(gm, "Power", "Blinding gaze")
    gm.get_by_label("Description").fill("Whoever meets your eyes sees nothing else.")
    gm.get_by_role("group", name="Cost").get_by_label("What").first.fill("Vitae")
    dialog = gm.get_by_role("dialog")
    gm.get_by_role("button", name="Choose the roll").click()
    for trait in ("Presence", "Intimidation"):
        dialog.get_by_role("checkbox", name=trait).first.click()
    expect(dialog.locator(".outcome")).to_have_text("Presence + Intimidation")
    dialog.get_by_role("button", name="Add to the entry").click()
    gm.get_by_role("button", name="On a success").click()
    dialog.get_by_role("radio", name="target").or_(dialog.get_by_role("checkbox", name="target")).check()
    dialog.get_by_role("radio", name="Blinded").check()
    dialog.get_by_role("button", name="Successes").first.click()
    expect(dialog.locator(".outcome")).to_have_text("[condition target, Blinded, {successes} rounds]")
    dialog.get_by_role("button", name="Add to the entry").click()
    expect(dialog).to_be_hidden()
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("link", name="Edit")).to_be_visible()


def end_the_round(gm, number):
    tracker = gm.locator("#tracker")
    if number > 1:
        tracker.get_by_text("End the round…").click()
    tracker.get_by_role("button", name="End the round" if number == 1 else "End it without them").click()
    expect(tracker.get_by_role("heading", name=f"Round {number + 1}")).to_be_visible()


@pytest.mark.slow
def test_a_blinding_gaze_from_its_form_to_its_void(page_of, transactional_db, monkeypatch):
    # Every die of a pool succeeds, and a chance die fails.
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: 8)
    table = Table("wod", CAST)
    gm, ana = page_of(in_english(table, "GM")), page_of(in_english(table, "Ana"), width=360, has_touch=True)
    gm.goto(table.url("scene"))
    define_the_gaze(gm)
    gm.goto(table["Ana"].get_absolute_url())
    gm.get_by_role("link", name="Add a power…").click()
    gm.get_by_label("Power").select_option(label="Blinding gaze")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#powers")).to_contain_text("Blinding gaze")
    table.post("GM", "[fight Ana, Thug]")

    ana.goto(table.url("scene"))
    ana.get_by_role("link", name="Roll dice").tap()
    dialog = ana.get_by_role("dialog")
    dialog.get_by_role("link", name="Use", exact=True).tap()
    expect(dialog.locator(".usable")).to_contain_text("Blinding gaze 1 Vitae 2 dice · 51%")
    dialog.get_by_role("radio", name="Thug").tap()
    expect(dialog.locator(".builder-tag")).to_have_text("[use Blinding gaze, on Thug]")
    dialog.get_by_role("button", name="Add to the post").tap()
    expect(dialog).to_be_hidden()
    ana.locator("#publish").tap()
    card = ana.locator("#posts .roll", has_text="Ana uses Blinding gaze on Thug").first
    expect(card.locator("summary")).to_contain_text("spends 1 Vitae Thug: Blinded, for 2 rounds")

    gm.goto(table.url("scene"))
    tracker = gm.locator("#tracker")
    expect(tracker.locator(".fighter-chips")).to_contain_text("Blinded · 2 rounds")
    tracker.get_by_label("Manage Thug").click()
    tracker.get_by_role("link", name="Act").click()
    expect(gm.get_by_role("dialog").locator(".outcome-parts")).to_contain_text("− Blinded 3")
    gm.get_by_role("button", name="Roll now").click()
    expect(gm.locator("#posts .roll-failure")).to_contain_text("Thug attacks Ana")
    assert table.read("Ana", "health") == ""

    end_the_round(gm, 1)
    expect(tracker.locator(".fighter-chips")).to_contain_text("Blinded · 1 round")
    end_the_round(gm, 2)
    expect(tracker.locator(".fighter-chips")).to_have_count(0)
    catch_up(ana)
    expect(ana.locator("#posts .roll").last).to_contain_text("Blinded ends for Thug")

    used = gm.locator("#posts .roll", has_text="Ana uses Blinding gaze on Thug").first
    used.locator("summary").click()
    used.get_by_role("link", name="Void…").click()
    gm.get_by_label("Why are you voiding it?").fill("He wore dark glasses.")
    gm.get_by_role("button", name="Void it all").click()
    expect(tracker.get_by_role("heading", name="Round 1")).to_be_visible()
    catch_up(ana)
    expect(card).to_contain_text("Voided")
    world = table.world()
    her, thug = world.cast
    assert (her.counters[0].value, thug.conditions, world.fighter(her.id).acted) == (3, (), False)
    assert not list(discrepancies())
