"""Brackets that start with a verb and are prose all the same."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from campaigns.access import Viewer
from characters.roster import Roster
from posts import markup, worlds
from posts.markup.brackets import SECRETS, read_bracket
from posts.markup.lookalikes import mentions_secrecy
from posts.models import Scene
from rules.refusals import Refusal, Refused
from rules.system import System
from rules.tags.names import Names
from rules.tags.pieces import split
from rules.tags.reading import read_tag
from rules.tags.vocabulary import Vocabulary
from rules.text import fold

LONGEST_SUBJECT = 4
# The codes of refusals for a bracket that could not be parsed, as opposed to a tag that the rules forbid.
_UNREAD = ("tag.", "name.", "dice.", "actor.needed", "markup.unclosed_bracket", "markup.tag_too_long")


def without_asides(
    viewer: Viewer, scene: Scene, speaker: str | None, written: markup.ParsedPost, tags: Iterable[markup.Tag]
) -> markup.ParsedPost:
    """Of those tags, [Tiempo: lluvioso] turns out to be prose, while [Tiempo: 3 días] stays a tag."""
    if not (labelled := [tag for tag in tags if tag.labelled]):
        return written
    names = _names(viewer, scene, speaker)
    return written.with_prose([tag.slot for tag in labelled if not _is_meant_as_tag(tag.text, names)])


def unreadable(viewer: Viewer, scene: Scene, speaker: str | None, tags: Sequence[markup.Tag]) -> list[Refusal]:
    """The refusals of the tags that cannot be parsed. An edit runs no tag, but must not take an aside for one."""
    if not tags:
        return []
    names, mistakes = _names(viewer, scene, speaker), []
    for tag in tags:
        try:
            read_tag(tag.text, names)
        except Refused as error:
            mistakes.append(replace(error.refusal, span=tag.span))
    return mistakes


def may_be_text(text: str, refusal: Refusal) -> bool:
    """Whether to offer the refused bracket as text. Never what was meant to be secret: everyone would read it."""
    if not refusal.span or not text.startswith("[", refusal.span[0]):
        return False
    bracket, place = read_bracket(text, refusal.span[0]), text[slice(*refusal.span)]
    if bracket.word in SECRETS or mentions_secrecy(place):
        return False
    # A verb alone, as in [Paso], is as likely to be prose.
    return refusal.code.startswith(_UNREAD) or (
        bracket.inside.strip().isalpha() and not refusal.code.startswith(("markup.", "doubt."))
    )


def as_text(text: str, refusals: Iterable[Refusal], at: str) -> str:
    """The text with the bracket at that place escaped, if it is still refused there. Typing may have gone on."""
    for refusal in refusals:
        if refusal.span and str(refusal.span[0]) == at and may_be_text(text, refusal):
            return markup.escape_at(text, refusal.span[0])
    return text


def _names(viewer: Viewer, scene: Scene, speaker: str | None) -> Names[Any]:
    world = worlds.load_world(viewer, scene, joining=[speaker] if speaker else [], whole_campaign=True)
    return Names(world, Roster.of(viewer).author, speaker)


def _is_meant_as_tag(text: str, names: Names[Any]) -> bool:
    """Whether the bracket, or just its subject, parses: [Ataque: Matón, con espda] is a mistake, not a status line."""
    with suppress(Refused):
        read_tag(text, names)
        return True
    verb, rest = Vocabulary(System.of(names.world).verbs).find(text) or (None, "")
    if not verb or not verb.subject:
        return False
    words = split(rest)[0].split()
    for length in range(1, min(len(words), LONGEST_SUBJECT) + 1):
        subject = " ".join(words[:length])
        with suppress(Refused):
            verb.subject.parse(subject, names)
            return True
        if get_close_matches(fold(subject), [fold(named.name) for named in names.cast], cutoff=0.8):
            return True
    return False
