"""The text of a message. An applicant has no sheet, so only plain dice are rolled, and any other tag stays as typed."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext as _

from posts import markup
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording, as_text
from recruiting import dice, limits
from recruiting.models import Message
from rules.common.plain_dice import PLAIN_DICE
from rules.dice import Dice
from rules.refusals import Refused, refused
from rules.tags.names import Names
from rules.tags.verbs import Command
from rules.tags.vocabulary import Vocabulary
from rules.world import Author

VERBS = (PLAIN_DICE,)


class _OnlyDice:
    def opens(self, inside: str) -> bool:
        return Vocabulary(VERBS).find(inside) is not None

    def nearly(self, inside: str) -> str | None:
        return None


@dataclass(frozen=True)
class Planned:
    """A message that has been parsed and tried, with nothing rolled."""

    written: markup.ParsedPost
    commands: list[Command]

    @property
    def html(self) -> str:
        """With a placeholder for each roll."""
        return self.written.render_references().body.html

    @property
    def preview(self) -> str:
        tags, later = {tag.slot: tag.text for tag in self.written.tags}, _("It is rolled when you send the message.")
        pending = '<p><span class="chip">{}</span> <span class="muted small">{}</span></p>'
        return without_remote_pictures(markup.fill(self.html, lambda slot: format_html(pending, tags[slot], later)))

    def roll(self, with_dice: Dice) -> dict[str, Any]:
        return dice.rolled(self.written, dice.world_of(), self.commands, with_dice)


def plan(text: str) -> Planned:
    """Raises ValidationError with what the composer says."""
    try:
        written = markup.parse(text, _OnlyDice())
        if len(written.tags) > limits.ROLLS_A_MESSAGE:
            raise refused("markup.too_many_tags", limit=limits.ROLLS_A_MESSAGE)
        commands = dice.tried(written, Names(dice.world_of(), Author(), None), VERBS)
        if written.passages or any(command.secret for command in commands):
            raise refused("markup.no_secrets_here")
    except Refused as error:
        raise ValidationError(as_text(Wording(dice.roster_of()).refusal(error.refusal))) from None
    return Planned(written, commands)


def html_of(message: Message) -> str:
    """One that was taken down keeps its rolls, as a post does."""
    cards = dice.cards(message.rolls, Wording(dice.roster_of())) if message.rolls else {}
    return without_remote_pictures(markup.fill(message.html, cards.get) if message.html else "".join(cards.values()))
