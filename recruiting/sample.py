"""The front door's post. The real parser, engine and card draw it, from a sheet that is stored nowhere."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.models import Campaign, Member
from characters.models import Status
from characters.roster import Person, Roster
from posts import markup
from posts.cards.render import loose_card
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording, as_text
from posts.writing.plan import vocabulary
from rules.dice import Dice
from rules.play import dry_run, play
from rules.refusals import Refused, refused
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.wod import SYSTEM
from rules.wod.gear import House
from rules.wod.sheet import Sheet
from rules.world import Character, World

MOST_CHARACTERS = 500
MOST_TAGS = 3
HEROINE, WATCHMAN = "heroine", "watchman"
RATINGS = {"wits": 3, "strength": 3, "dexterity": 3, "stealth": 2, "brawl": 2, "investigation": 2, "persuasion": 2}

OPENING = gettext_lazy("I shade the lamp with my hand and slip behind the crates. [roll Dexterity + Stealth]")
# The dice of the opening post, which is the same for everyone.
OPENING_DICE = (8, 3, 9, 5, 7)
# What a visitor may try next: a button's label, and its post.
EXAMPLES = {
    "search": (
        gettext_lazy("Search"),
        gettext_lazy("I prise a crate open. What is inside? [roll Wits + Investigation]"),
    ),
    "attack": (
        pgettext_lazy("a sample post", "Attack"),
        gettext_lazy("When he turns his back, I jump on him. [attack Watchman]"),
    ),
    "secret": (
        gettext_lazy("Keep a secret"),
        gettext_lazy("I step out, smiling. [private]I have his keys in my sleeve.[/private] [roll 2d6 + 1]"),
    ),
}


def post_html(text: str, dice: Dice) -> SafeString:
    """Raises ValidationError with what the composer would say."""
    roster = _roster()
    wording = Wording(roster)
    if len(text) > MOST_CHARACTERS:
        raise ValidationError(_("This sample takes up to %(most)s characters.") % {"most": MOST_CHARACTERS})
    try:
        written = markup.parse(text, vocabulary(SYSTEM.key))
        cards = _cards(written, roster, wording, dice)
    except Refused as error:
        raise ValidationError(as_text(wording.refusal(error.refusal))) from None
    rendered = written.render(as_text={reference.slot for reference in written.references})

    def fill(slot: str) -> str:
        if slot in cards:
            return cards[slot]
        inside = mark_safe(markup.fill(rendered.passages[slot].html, fill))
        caption = _("A secret: the other players see no trace of it")
        return format_html('<div class="passage"><span class="passage-for">{}</span> {}</div>', caption, inside)

    return SafeString(without_remote_pictures(markup.fill(rendered.body.html, fill)))


def _cards(written: markup.ParsedPost, roster: Roster, wording: Wording, dice: Dice) -> dict[str, str]:
    if not written.text.strip():
        raise refused("post.empty")
    if written.doubts:
        raise Refused(written.doubts[0])
    if len(written.tags) > MOST_TAGS:
        raise refused("markup.too_many_tags", limit=MOST_TAGS)
    people = {
        person.key: Character(person.key, person.name, Sheet({} if person.npc else RATINGS), person.npc)
        for person in roster.people.values()
    }
    world: World[Any] = World(SYSTEM, people, tuple(people), house=House())
    names = Names(world, roster.author, HEROINE)
    commands = [replace(read_tag(tag.text, names), key=new_key()) for tag in written.tags]
    for run in dry_run(world, commands):
        if run.refusal:
            raise Refused(run.refusal)
    return {
        tag.slot: loose_card(Event(kind=Event.Kind.TAG, card=stored.dump_result(step.result)), wording)
        for tag, step in zip(written.tags, play(world, commands, dice), strict=True)
    }


def _roster() -> Roster:
    campaign = Campaign(system=SYSTEM.key)
    roster = Roster(Viewer(campaign, Member(pk=1, campaign=campaign), AnonymousUser()))
    blank = Person(1, HEROINE, "Inés", "", Status.ACTIVE, False, False, 1, True, None, False, "", None)
    watchman = blank._replace(pk=2, key=WATCHMAN, name=_("Watchman"), npc=True, player_id=None)
    roster.people, roster.audiences = {HEROINE: blank, WATCHMAN: watchman}, {}
    return roster
