"""Two pages of one form are open at once: neither undoes the other."""

import pkgutil
from importlib import import_module

import pytest
from django import forms
from django.urls import reverse

from campaigns.admin.forms import RowForm
from characters.hitos import actions as cults
from core.edit_forms import EditForm
from posts.actions.chapters import save_chapter
from posts.models import Chapter
from rulebook.loading import book_of
from rules.book.entries import Being
from tests.characters.making import begin, url
from tests.open_form import OpenForm
from tests.table import Table

# A form that is not named here edits something stored, and must be an EditForm.
EDIT_NOTHING = {
    "they make something new": "StartForm InvitationForm BoundaryForm NewCharacterForm CopiesForm SpendingForm "
    "FoundingForm UploadForm ImportForm NewMapForm CrowdForm ConditionForm PowerForm NewClueForm GiveForm "
    "ExtrasForm SubscriptionForm ApplyForm MessageForm ReportForm",
    "they show no stored value": "Filters JumpForm DeleteForm ReviewForm ReasonForm RevealForm ClickForm PortraitForm "
    "TrialForm FilterForm DecisionForm AcceptForm LayoutForm",
    "they are parts of other forms": "CampaignForm RoleForm PlayerForm CultForm PortraitFormMixin OwnLabelsMixin",
    "they are about accounts and signing in": "Reworded LoginForm SignupForm ChangePasswordForm SetPasswordForm "
    "ResetPasswordForm ResetPasswordKeyForm PasswordForm EmailForm LinkForm SearchForm",
    "a draft has its own versions": "PostForm",
    "it fills in only what is still blank": "NamingForm",
    "a sketch is merged with the map's latest layout": "SketchForm",
}


def forms_in(package):
    names = (found.name for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."))
    for name in names:
        if "form" in name or "view" in name:
            import_module(name)
    waiting = [forms.BaseForm]
    while waiting:
        waiting += (form := waiting.pop()).__subclasses__()
        if form.__module__.startswith(f"{package}."):
            yield form


def test_every_form_that_edits_is_an_edit_form():
    packages = "accounts campaigns candil characters chronicle desk notices posts recruiting transfer"
    found = [form for package in packages.split() for form in forms_in(package)]
    plain = {form.__name__ for form in found if not issubclass(form, (EditForm, RowForm))}
    assert plain <= set(" ".join(EDIT_NOTHING.values()).split())
    assert len(found) > len(plain) > 0
    # Apart, since some share their names with those of a sheet.
    assert {issubclass(form, EditForm) for form in forms_in("rulebook")} == {True}


def at(table, route, *args):
    return reverse(route, args=[table.campaign.key, *args])


def chapter(table):
    save_chapter(table.viewer("GM"), made := Chapter(campaign=table.campaign), "Uno", "", [table.scene])
    return at(table, "chronicle:chapter", made.key)


def cult(table):
    made = cults.found(table.viewer("GM"), "a1b2c3d4e5", {"name": "La Llama"}, ["Nació"])
    return at(table, "characters:hitos:change", made.key)


def entry(table):
    table.stage.write_book({"conditions": {"Cegado": {"text": "No ve nada."}}})
    return reverse("admin:rulebook_entry_change", args=[table.campaign.entries.get().pk])


def step(key):
    return lambda table: url("step", begin(table), key)


# Who, where, a field with two new values, and another field with one.
FORMS = {
    "settings": ("GM", lambda t: at(t, "campaigns:settings"), "description", "Uno\r\nDos", "Tres", {"public": "True"}),
    "scene": ("GM", lambda t: t.url("change_scene"), "summary", "Uno", "Dos", {"flashback": "on"}),
    "chapter": ("GM", chapter, "text", "Uno", "Dos", {"title": "Otro"}),
    "cult": ("GM", cult, "hitos", "Uno\r\nDos", "Tres", {"concept": "Otro"}),
    "entry": ("GM", entry, "text", "Uno", "Dos", {"name": "Ciego"}),
    "texts": ("Ana", lambda t: url("describe", t["Ana"]), "notes", "Uno", "Dos", {"feminine": "on"}),
    "guide": ("Ana", step("concept"), "concept", "Uno", "Dos", {"quote": "Otra"}),
    "dots": ("Ana", step("characteristics"), "fortitude", "5", "6", {"reflexes": "4"}),
    "story": ("Ana", step("story"), "background", "Uno", "Dos", {"name": "Berta", "languages": "latín, griego"}),
    "pace": ("GM", lambda t: at(t, "posts:pace"), "hours", "24", "48", {}),
    "notices": ("Ana", lambda t: reverse("notices:choices"), "digest_hour", "3", "4", {}),
    "preferences": (
        "Ana",
        lambda t: reverse("accounts:preferences"),
        "language",
        "en",
        "es",
        {"time_zone": "Europe/Madrid"},
    ),
    "bookmark": (
        "Ana",
        lambda t: at(t, "chronicle:bookmark", t.scene.key, t.post("Ana", "Hola").key),
        "note",
        "Uno",
        "Dos",
        {},
    ),
    "role": ("GM", lambda t: at(t, "campaigns:change_role", t.viewer("Ana").member.key), "role", "gm", "spectator", {}),
    "player": ("GM", lambda t: url("hand_over", t["Ana"]), "player", "npc", "party", {}),
}


@pytest.mark.parametrize("key", FORMS)
def test_a_stale_page_saves_only_its_own_changes_or_shows_the_conflict(db, settings, key):
    settings.EMAIL_URL, settings.SITE_URL = "smtp://mail.example", "https://candil.example"
    who, address, field, one, two, other = FORMS[key]
    table = Table("hitos")
    client, address = table.client(who), address(table)
    first, second, third = (OpenForm(client, address) for _ in range(3))
    for page in (first, second, third):
        page.data["do"] = "pace"

    def stored(*names):
        return [OpenForm(client, address).data[name][0] for name in names]

    first.save(**{field: one})
    second.save(**other)
    assert stored(field, *other) == [one, *other.values()]

    clash = third.refused(**{field: two})
    assert clash.data[field] == [two]
    assert 'class="theirs"' in clash.text
    assert stored(field) == [one]
    clash.save(do="pace")
    assert stored(field, *other) == [two, *other.values()]


def test_a_stale_page_does_not_undo_a_transformation(table):
    table.stage.write_book({"beings": {"Espectro": {}, "Licántropo": {}}})
    ghost, wolf = (one.key for one in book_of(table.viewer("GM").campaign).all(Being))
    address = url("being", table["Ana"])
    first, second, third = (OpenForm(table.client("GM"), address) for _ in range(3))
    first.save(being=ghost)
    second.save()
    clash = third.refused(being=wolf)
    assert 'class="theirs"' in clash.text
    assert OpenForm(table.client("GM"), address).data["being"] == [ghost]
    clash.save()
    assert OpenForm(table.client("GM"), address).data["being"] == [wolf]


def test_a_conflict_shows_the_other_text_as_text(table):
    first, second = (OpenForm(table.client("GM"), at(table, "campaigns:settings")) for _ in range(2))
    first.save(description="<b>Uno</b> 100%")
    assert "&lt;b&gt;Uno&lt;/b&gt; 100%" in second.refused(description="Dos").text


def test_the_same_change_twice_is_no_conflict(table):
    page = OpenForm(table.client("GM"), at(table, "campaigns:settings"))
    assert page.save(name="Otra ").url == page.save().url


@pytest.mark.parametrize("shown", ["", "false", "[1]", '{"name": [[]]}', '{"name": 3}'])
def test_unreadable_digests_overwrite_nothing(table, shown):
    assert (
        'class="theirs"'
        in OpenForm(table.client("GM"), at(table, "campaigns:settings")).refused(name="Otra", shown=shown).text
    )


def cast_pages(table):
    ana, luis, thug = (table[name].key for name in ("Ana", "Luis", "Matón"))
    OpenForm(table.client("GM"), table.url("change_scene")).save(who="some", characters=[ana, luis])
    return *(OpenForm(table.client("GM"), table.url("change_scene")) for _ in range(2)), ana, luis, thug


def test_two_peoples_ticks_add_up(table):
    first, second, ana, luis, thug = cast_pages(table)
    first.save(characters=[ana])
    second.save(characters=[ana, luis, thug])
    assert OpenForm(table.client("GM"), table.url("change_scene")).data["characters"] == [ana, thug]


def test_nobody_is_ticked_into_a_scene_that_has_become_private_unawares(table):
    first, second, ana, luis, thug = cast_pages(table)
    first.save(who="private")
    clash = second.refused(characters=[ana, luis, thug])
    assert clash.data["who"] == ["private"]
    assert not table.scene.cast.filter(character__key=thug).exists()
