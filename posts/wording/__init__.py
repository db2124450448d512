"""The engine's codes, put into words for one reader."""

from collections.abc import Mapping
from html import unescape
from typing import Any

from django.urls import reverse
from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from campaigns.text_lists import join_names
from characters.adapter import Phrase, adapter_for
from characters.roster import Roster
from posts.wording import book, dice, effects, maps, markup, notes, refusals, rulings, shapes
from rules.refusals import Refusal
from rules.results import Note, Ref, Sight, Veiled
from rules.words import Words

_REFUSALS: dict[str, Phrase] = {
    **book.REFUSALS,
    **dice.REFUSALS,
    **effects.REFUSALS,
    **maps.REFUSALS,
    **markup.REFUSALS,
    **refusals.REFUSALS,
    **rulings.REFUSALS,
    **shapes.REFUSALS,
}


class Wording:
    """Puts codes into words in the active language. It never gives a name that the reader does not know."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.adapter = adapter_for(roster.viewer.campaign)
        self.language = get_language()

    def refusal(self, refusal: Refusal) -> SafeString:
        return self._say(self.adapter.refusals.get(refusal.code) or _REFUSALS[refusal.code], refusal.params)

    def note(self, note: Note) -> SafeString:
        params = {"who": Ref(note.about), **note.params} if note.about else note.params
        if note.code == "handout.read":
            params = {"url": reverse("chronicle:page", args=[self.roster.viewer.campaign.key, params["page"]])}
        if self.adapter.feminine and (person := self.roster.people.get(note.about or "")) and person.feminine:
            params = {name: self._in_feminine(value) for name, value in params.items()}
        own = (
            self.adapter.notes.get(f"{note.code}.self")
            if note.about and params.get("target") == params["who"]
            else None
        )
        return self._say(own or self.adapter.notes.get(note.code) or notes.NOTES[note.code], params)

    def shows(self, note: Note) -> bool:
        if note.about and not self.roster.knows(note.about):
            return False
        if not self.is_among(note.among) or not all(map(self.roster.sees_scores, note.sources)):
            return False
        if note.sight in (Sight.ALL, Sight.GM):
            return note.sight is Sight.ALL or self.roster.reads_all
        scores = self.roster.sees_scores(note.about) if note.about else self.roster.reads_all
        return scores == (note.sight is Sight.SCORES)

    def is_among(self, among: tuple[str, ...] | None) -> bool:
        return among is None or self.roster.reads_all or any(map(self.roster.plays, among))

    def word(self, value: Any) -> Any:
        """One parameter: escaped text, or a number."""
        if isinstance(value, Ref):
            return escape(self.roster.name(value.id) or gettext("Someone"))
        if isinstance(value, Words):
            return escape(value.of(self.language))
        if isinstance(value, Veiled):
            return self.word(value.name if self.is_among(value.among) else value.instead)
        if isinstance(value, Refusal):
            return self.refusal(value)
        if isinstance(value, Note):
            return self.note(value)
        if isinstance(value, tuple | list):
            known = [item for item in value if not isinstance(item, Ref) or self.roster.knows(item.id)]
            return mark_safe(join_names(map(self.word, known)))
        return value if value is None or isinstance(value, int) else escape(value)

    def _in_feminine(self, value: Any) -> Any:
        return self.adapter.feminine.get(value, value) if isinstance(value, Words) else value

    def _say(self, phrase: Phrase, params: Mapping[str, Any]) -> SafeString:
        worded = {name: self.word(value) for name, value in params.items()}
        # Phrases are the project's own, and every parameter has been escaped.
        return mark_safe(str(phrase(worded) if callable(phrase) else phrase % worded))


def as_text(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())
