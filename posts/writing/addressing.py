"""Who reads each part of a post."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from campaigns.access import Viewer
from campaigns.audiences import Readers
from characters.models import Language
from characters.roster import Roster
from posts import markup
from posts.models import Passage
from rules.refusals import Refusal, refused
from rules.tags.names import Named
from rules.tags.pieces import unquote
from rules.tags.who import parse_group
from rules.text import fold

# The key that stands for the post's body, in a dict by passage slot.
BODY = None
# From 0 to 1: "franses" is this near to "francés", and "ladino" is not to "latín".
LIKE_A_LANGUAGE = 0.75
ReadersBySlot = dict[str | None, Readers | None]


def addressees(viewer: Viewer, passage: markup.Passage | Passage, cast: Iterable[str]) -> frozenset[str]:
    """The characters that a private or a language passage is for. Raises Refused."""
    roster = Roster.of(viewer)
    if passage.kind == "language":
        if not (language := fold(unquote(passage.argument))):
            raise refused("passage.no_language")
        known = Language.objects.filter(character__campaign=viewer.campaign).values_list("character__key", "name")
        return frozenset(key for key, name in known if fold(name) == language)
    if not passage.argument.strip():
        return frozenset()
    among = [Named(key, name) for key, name in roster.author.knows.items()]
    group = parse_group(passage.argument, among, prefixes=False)
    party = [key for key in cast if group.everyone and not roster.people[key].npc]
    return frozenset([*party, *(named.id for named in group.named)])


def mistyped_languages(viewer: Viewer, passages: Iterable[markup.Passage]) -> list[Refusal]:
    """A doubt for each language that is nearly one on a sheet. A closed sheet must not give its languages away."""
    in_languages = [passage for passage in passages if passage.kind == "language"]
    if not in_languages:
        return []
    roster = Roster.of(viewer)
    rows = Language.objects.filter(character__campaign=viewer.campaign).values_list("character__key", "name")
    known = {fold(name): name for key, name in rows if roster.reads_sheet(key)}
    doubts = []
    for passage in in_languages:
        typed = unquote(passage.argument)
        if fold(typed) not in known and (near := get_close_matches(fold(typed), known, 1, LIKE_A_LANGUAGE)):
            doubts.append(Refusal("doubt.language", {"typed": typed, "nearest": known[near[0]]}, passage.span))
    return doubts


@dataclass(frozen=True)
class Addresser:
    """Builds the audiences of one author's post."""

    author: str
    # The author's character, if she speaks. She joins each audience, so a later player of hers reads what she said.
    speaker: str | None

    @classmethod
    def of(cls, viewer: Viewer, speaker: str | None) -> "Addresser":
        assert viewer.member
        return cls(viewer.member.key, speaker if speaker and Roster.of(viewer).moves(speaker) else None)

    def narrowed(self, outer: Readers | None, characters: Iterable[str]) -> Readers:
        named = frozenset(characters) if outer is None else outer.characters.intersection(characters)
        speaker = {self.speaker} if named and self.speaker else set()
        return Readers(named | speaker, frozenset({self.author}))

    def places(
        self, to: Readers | None, passages: Iterable[markup.Passage], named: Mapping[str, frozenset[str]]
    ) -> ReadersBySlot:
        """Nested passages narrow the audience. One with no entry in `named` is for nobody."""
        places: ReadersBySlot = {BODY: to}
        for passage in passages:
            places[passage.slot] = self.narrowed(places[passage.parent], named.get(passage.slot, ()))
        return places
