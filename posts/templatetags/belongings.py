"""A sheet's conditions, powers and things. Template tags, since `characters` cannot import the builder's odds."""

from typing import Any

from django import template

from campaigns.access import Viewer
from characters import access as character_access
from characters.belongings.display import chips_of, lines_of
from characters.models import Character
from characters.roster import Roster
from posts.wording import Wording
from posts.writing.usables import offered
from rules import bearing
from rules.book.entries import Item, Power
from rules.world import World

register = template.Library()


def _shared(context: template.Context, character: Character) -> dict[str, Any]:
    viewer: Viewer = context["viewer"]
    return {
        "viewer": viewer,
        "character": character,
        "csrf_token": context.get("csrf_token"),
        "can_manage": context["can_manage"],
        "can_edit": context["can_describe"],
        "can_act": context["reads_sheet"] and character_access.can_speak_as(viewer, character.key),
    }


@register.inclusion_tag("posts/belongings/conditions.html", takes_context=True)
def sheet_conditions(context: template.Context, world: World[Any], character: Character) -> dict[str, Any]:
    return _shared(context, character) | {"chips": chips_of(world, character.key, figures=context["reads_sheet"])}


@register.inclusion_tag("posts/belongings/sheet.html", takes_context=True)
def sheet_belongings(context: template.Context, world: World[Any], character: Character) -> dict[str, Any]:
    roster, id = Roster.of(context["viewer"]), character.key
    wording, listed = Wording(roster), world[id].powers
    # What a player has typed gives no power before the GM has approved the sheet.
    powers = [one for one in bearing.powers_of(world, id) if roster.people[id].approved or one.key in listed]
    offers = {one.entry.key: one for one in offered(world, id, [*powers, *bearing.items_of(world, id)], wording)}
    return _shared(context, character) | {
        "powers": [(offers[power.key], power.key in listed) for power in powers],
        "things": [(line, line.item and offers[line.item.key]) for line in lines_of(world, world[id].things)],
        "has_powers": context["can_manage"] and bool(world.book.all(Power)),
        "has_things": bool(world.stash) or any(roster.reads_all or not item.secret for item in world.book.all(Item)),
    }
