"""What the kinds of entry and their fields are called on a page."""

from dataclasses import dataclass

from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.text import capfirst
from rules.words import Name, spell


@dataclass(frozen=True)
class KindLabels:
    one: StrOrPromise
    many: StrOrPromise
    new: StrOrPromise
    help: StrOrPromise


KINDS = {
    "conditions": KindLabels(
        pgettext_lazy("rulebook", "Condition"),
        pgettext_lazy("rulebook", "Conditions"),
        _("New condition"),
        _("Something that lasts on a character, such as being blinded or on fire."),
    ),
    "powers": KindLabels(
        pgettext_lazy("rulebook", "Power"),
        pgettext_lazy("rulebook", "Powers"),
        _("New power"),
        _("Something that a character can do, with its cost, its roll and what follows."),
    ),
    "items": KindLabels(
        pgettext_lazy("rulebook", "Item"),
        pgettext_lazy("rulebook", "Items"),
        _("New item"),
        _("A thing that helps while it is carried, or does something when it is used."),
    ),
    "tables": KindLabels(
        pgettext_lazy("rulebook", "Table"),
        pgettext_lazy("rulebook", "Tables"),
        _("New table"),
        _("Rumours, encounters or mishaps, picked by the dice."),
    ),
    "creatures": KindLabels(
        pgettext_lazy("rulebook", "Creature"),
        pgettext_lazy("rulebook", "Creatures"),
        _("New creature"),
        _("A sheet from which any number of non-player characters can be brought into a scene."),
    ),
    "beings": KindLabels(
        pgettext_lazy("rulebook", "Being"),
        pgettext_lazy("rulebook", "Beings"),
        _("New being"),
        _("What a character is, if not a mortal: its own traits, fuel and powers."),
    ),
}

# In the order in which a page tells them.
FIELDS: dict[str, StrOrPromise] = {
    "name": _("Name"),
    "text": _("Description"),
    "secret": pgettext_lazy("rulebook", "Secret"),
    "secret_from_bearer": _("Its bearer does not know of it"),
    "players": _("Players may use it"),
    "needs": _("Comes with"),
    "cost": pgettext_lazy("rulebook", "Cost"),
    "reflexive": _("Takes no action"),
    "consumed": _("Each use spends one"),
    "suit": _("A suit of armour: of several, only the best is worn"),
    "subdued": _("The target must be held or helpless"),
    "targets": _("Targets, at most"),
    "range": _("Range in metres"),
    "roll": pgettext_lazy("rulebook", "Roll"),
    "spell": pgettext_lazy("magic", "Spell"),
    "success": _("On a success"),
    "partial": _("On a partial success"),
    "exceptional": _("On an exceptional success"),
    "failure": _("On a failure"),
    "botch": _("On a botch"),
    "modifiers": _("Modifiers"),
    "again": _("Dice that roll again"),
    "ways": _("Ways to roll"),
    "immune": _("Immune to"),
    "forbids": _("It prevents"),
    "each_round": _("Each round"),
    "dice": pgettext_lazy("rulebook", "Dice"),
    "rows": pgettext_lazy("rulebook", "Rows"),
    # A being's.
    "morality": _("Its name for Morality"),
    "groups": _("Groups of traits"),
    "traits": _("Its own traits"),
    "spells": _("Casts spells with"),
    "body": _("Its body"),
    "felled": _("When cut down"),
    "each_day": _("Each day"),
    "choices": _("Powers to choose from"),
    "picks": _("How many are chosen"),
    # A creature's.
    "being": KINDS["beings"].one,
    "numbers": _("Traits"),
    "pools": _("Ready-made rolls"),
    "weapons": _("Weapons"),
    "armour": pgettext_lazy("rulebook", "Armour"),
    "counters": pgettext_lazy("rulebook", "Counters"),
    "powers": KINDS["powers"].many,
    "items": KINDS["items"].many,
    "conditions": KINDS["conditions"].many,
}
SCORES = {
    "rolls": _("All rolls"),
    "attacks": _("Its attacks"),
    "attacked": _("Attacks on it"),
    "damage": _("Damage that it deals"),
    "defense": pgettext_lazy("rulebook", "Defense"),
    "speed": pgettext_lazy("rulebook", "Speed"),
    "initiative": pgettext_lazy("rulebook", "Initiative"),
    "armour": FIELDS["armour"],
}
BODY = {
    "bullets_bruise": _("Firearms deal bashing"),
    "never_heals": _("Time heals nothing"),
    "never_faints": _("Stays conscious with no roll"),
    "never_bleeds": _("Does not bleed to death"),
}
FORBIDDABLE = {"action": _("Acting"), "defense": _("Defending oneself"), "move": _("Moving")}


def localized(name: Name) -> str:
    return spell(name, get_language())


def field_label(field: str) -> str:
    """Also for a row of a field, such as `rows.1-3`, and for a key that no form has."""
    name, _dot, row = field.partition(".")
    label = str(FIELDS.get(name) or capfirst(name.replace("_", " ")))
    return f"{label} ({SCORES.get(row, row)})" if row else label
