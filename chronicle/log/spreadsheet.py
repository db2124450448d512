"""The log as CSV. It says what the cards say to this reader, and no more."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle.log.rows import LogRow, kinds
from posts.cards.display import RollDisplay, display_of
from posts.wording import Wording, as_text
from posts.wording.readers import readers_line

CONTENT_TYPE = "text/csv; charset=utf-8"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def file_name(viewer: Viewer) -> str:
    return slugify(_("%(campaign)s rolls") % {"campaign": viewer.campaign.name}) + ".csv"


def write(viewer: Viewer, entries: Iterable[LogRow], site: str, file: IO[bytes]) -> None:
    """Write the CSV, in the active language and time zone."""
    # Excel reads UTF-8 only after the mark that this encoding begins with.
    text = codecs.getwriter("utf-8-sig")(file)
    # Where the comma is the decimal mark, Excel parts columns at semicolons. Every text is quoted, so that neither mark
    # can start a cell inside one.
    writer = csv.writer(text, delimiter=";" if get_language().startswith("es") else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(as_cell, row) for row in _rows(viewer, entries, site))


def _rows(viewer: Viewer, entries: Iterable[LogRow], site: str) -> Iterator[Sequence[object]]:
    roster, verbs = Roster.of(viewer), kinds(viewer)
    wording = Wording(roster)
    yield [
        *(_("Date"), _("Scene"), _("Character"), _("Kind"), _("What happened"), _("Label"), _("Dice")),
        *(_("Successes"), _("Result"), _("Details"), _("Only for"), _("Voided because"), _("Link")),
    ]
    for entry in entries:
        event, result = entry.event, entry.event.result
        display = display_of(result, wording, blind=event.blind)
        rolls = [line for line in display.lines if isinstance(line, RollDisplay)]
        outcome = [*map(as_text, display.gist), display.outcome_name, *map(as_text, display.rulings)]
        outcome += [_("No effect")] * display.no_effect + [_("Blind: only the GM sees the result")] * event.blind
        outcome += [as_text(one.said) for one in entry.revisions]
        yield [
            timezone.localtime(event.created_at).strftime("%Y-%m-%d %H:%M:%S"),
            str(entry.scene),
            roster.name(result.actor or "") or "",
            verbs[result.verb].of(wording.language) if result.verb in verbs else "",
            as_text(display.title),
            display.label,
            # In brackets, or Excel would take "3 5 8" for a date.
            " ".join(str([die.face for die in roll.dice]) for roll in rolls if roll.dice),
            rolls[0].successes if len(rolls) == 1 else None,
            " · ".join(filter(None, outcome)),
            " · ".join(filter(None, map(_detail, display.lines))),
            readers_line(roster, event.audience_id) if event.audience_id and not event.blind else "",
            (event.voided_by.text or _("Voided")) if event.voided_by else "",
            site + reverse("posts:card", args=[viewer.campaign.key, entry.scene.key, event.key]),
        ]


def _detail(line: RollDisplay | str) -> str:
    if not isinstance(line, RollDisplay):
        return as_text(line)
    label = _("Difficulty")
    difficulty = f"({label}: {line.difficulty})" if line.difficulty else ""
    return as_text(f"{line.heading} {line.sum} {difficulty}")
