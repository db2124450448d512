"""The front door's post. The real parser, engine and card draw it, from a sheet that is stored nowhere."""

from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from characters.models import Status
from characters.roster import Person, Roster
from posts import markup
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording, as_text
from posts.writing.plan import vocabulary
from recruiting import dice
from rules.dice import Dice
from rules.refusals import Refused, refused
from rules.tags.names import Names
from rules.wod import SYSTEM
from rules.wod.sheet import Sheet
from rules.world import Character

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


def post_html(text: str, with_dice: Dice) -> SafeString:
    """Raises ValidationError with what the composer would say."""
    roster = _roster()
    wording = Wording(roster)
    if len(text) > MOST_CHARACTERS:
        raise ValidationError(_("This sample takes up to %(most)s characters.") % {"most": MOST_CHARACTERS})
    try:
        written = markup.parse(text, vocabulary(SYSTEM.key))
        cards = _cards(written, roster, wording, with_dice)
    except Refused as error:
        raise ValidationError(as_text(wording.refusal(error.refusal))) from None
    rendered = written.render_references()

    def fill(slot: str) -> str:
        if slot in cards:
            return cards[slot]
        inside = mark_safe(markup.fill(rendered.passages[slot].html, fill))
        caption = _("A secret: the other players see no trace of it")
        return format_html('<div class="passage"><span class="passage-for">{}</span> {}</div>', caption, inside)

    return SafeString(without_remote_pictures(markup.fill(rendered.body.html, fill)))


def _cards(written: markup.ParsedPost, roster: Roster, wording: Wording, with_dice: Dice) -> dict[str, str]:
    if not written.text.strip():
        raise refused("post.empty")
    if written.doubts:
        raise Refused(written.doubts[0])
    if len(written.tags) > MOST_TAGS:
        raise refused("markup.too_many_tags", limit=MOST_TAGS)
    world = dice.world_of(
        Character(person.key, person.name, Sheet({} if person.npc else RATINGS), person.npc)
        for person in roster.people.values()
    )
    commands = dice.tried(written, Names(world, roster.author, HEROINE))
    return dice.cards(dice.rolled(written, world, commands, with_dice), wording)


def _roster() -> Roster:
    blank = Person(1, HEROINE, "Inés", "", Status.ACTIVE, False, False, 1, True, None, False, "", None)
    watchman = blank._replace(pk=2, key=WATCHMAN, name=_("Watchman"), npc=True, player_id=None)
    return dice.roster_of([blank, watchman])
