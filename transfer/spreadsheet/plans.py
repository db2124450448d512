"""What a spreadsheet would add to a campaign. It stores nothing."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from campaigns.access import Viewer, require_gm
from campaigns.ids import ALPHABET, KEY_LENGTH
from characters.roster import Roster
from posts.models import Post, Scene
from posts.models.posts import MOVED_IN
from posts.writing.plan import vocabulary
from rules.refusals import Refused
from rules.tags.names import Named
from rules.tags.who import parse_group
from rules.text import fold
from transfer.spreadsheet.problems import SheetError, at_row
from transfer.spreadsheet.sheets import EVERYONE, PostRow, Sheet
from transfer.spreadsheet.texts import ConvertedText, convert

# Values of the addressees column that name no character.
_GM_ALONE = {"director", "dj", "gm", "master", "narrador", "narrator", "si", "yes", "true", "verdadero", "1", "x"}


@dataclass
class PlannedScene:
    title: str
    scene: Scene | None
    first: datetime
    last: datetime
    posts: int = 0


@dataclass
class Speaker:
    name: str
    # The key of the character that already goes by that name.
    key: str | None
    # Failing that, of the only one whose first name it is.
    likely: str | None = None
    posts: int = 0


@dataclass
class Plan:
    # The rows to add, by fingerprint. A post stores its fingerprint as its `draft_key`.
    entries: dict[str, PostRow] = field(default_factory=dict)
    already_here: int = 0
    places: dict[str, PlannedScene] = field(default_factory=dict)
    speakers: dict[str, Speaker] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def plan_import(viewer: Viewer, sheet: Sheet) -> Plan:
    """Raises SheetError."""
    require_gm(viewer)
    plan, scenes, keys = Plan(), scenes_by_title(viewer), keys_by_name(viewer)
    imported = Post.objects.filter(scene__campaign=viewer.campaign, digest=MOVED_IN)
    here = set(imported.values_list("draft_key", flat=True))
    for fingerprint, entry in _with_fingerprints(sheet.entries):
        if fingerprint in here:
            plan.already_here += 1
            continue
        plan.entries[fingerprint] = entry
        planned = PlannedScene(entry.scene, scenes.get(fold(entry.scene)), entry.moment, entry.moment)
        planned = plan.places.setdefault(entry.scene, planned)
        planned.posts, planned.last = planned.posts + 1, entry.moment
        if entry.name:
            plan.speakers.setdefault(entry.name, _speaker(entry.name, keys)).posts += 1
    names = keys | {fold(name): name for name in plan.speakers}
    plan.warnings = [message for entry in plan.entries.values() for message in _warnings(viewer, entry, names)]
    return plan


def _with_fingerprints(entries: list[PostRow]) -> Iterator[tuple[str, PostRow]]:
    """The same post always gets the same fingerprint, so sending a file again adds only its new rows.

    The date is left out, because it depends on the reader's time zone.
    """
    seen: Counter[str] = Counter()
    for entry in entries:
        digest = hashlib.sha256(repr((fold(entry.scene), fold(entry.name), entry.text)).encode()).hexdigest()
        seen[digest] += 1
        number = int(hashlib.sha256(f"{digest} {seen[digest]}".encode()).hexdigest(), 16)
        yield "".join(ALPHABET[number // len(ALPHABET) ** at % len(ALPHABET)] for at in range(KEY_LENGTH)), entry


def scenes_by_title(viewer: Viewer) -> dict[str, Scene]:
    return {fold(str(scene)): scene for scene in viewer.campaign.scenes.all()}


def _speaker(name: str, keys: dict[str, str]) -> Speaker:
    alike = {key for known, key in keys.items() if known.startswith(f"{fold(name)} ")}
    return Speaker(name, keys.get(fold(name)), alike.pop() if len(alike) == 1 else None)


def keys_by_name(viewer: Viewer) -> dict[str, str]:
    people = [person for person in Roster.of(viewer).people.values() if person.approved]
    return {fold(name): person.key for person in people for name in (person.alias, person.name) if name}


def converted_text(viewer: Viewer, entry: PostRow) -> ConvertedText:
    try:
        return convert(entry.text, vocabulary(viewer.campaign.system))
    except Refused:
        raise SheetError(at_row(entry.row, _("its text is too long. Split it in two."))) from None


def is_for_everyone(entry: PostRow) -> bool:
    return fold(entry.to) in EVERYONE


def named_in(typed: str, keys: Mapping[str, str], party: frozenset[str] = frozenset()) -> frozenset[str] | None:
    """The characters in a list of addressees. None if one of them is unknown, and then it is for the GM alone."""
    if not typed.strip():
        return frozenset()
    among = [Named(key, name) for name, key in (dict.fromkeys(_GM_ALONE, "") | dict(keys)).items()]
    try:
        group = parse_group(typed.replace(";", ","), among, prefixes=False)
    except Refused:
        return None
    return frozenset(named.id for named in group.named if named.id) | (party if group.everyone else frozenset())


def _warnings(viewer: Viewer, entry: PostRow, names: Mapping[str, str]) -> Iterator[str]:
    lists = [] if is_for_everyone(entry) else [entry.to]
    # Only posts with a bracket can cause a warning, and parsing every post would make the preview slow.
    if "[" in entry.text:
        text = converted_text(viewer, entry)
        if text.gm_only:
            message = _("a block is unknown or badly closed and may hide a secret, so only you will read this post.")
            yield at_row(entry.row, message)
        if any(passage.kind == "notice" for passage in text.written.passages):
            yield at_row(entry.row, _("nobody rolls to notice a passage, so only you will read it."))
        lists += [passage.argument for passage in text.written.passages if passage.kind == "private"]
    for typed in lists:
        if named_in(typed, names) is None:
            message = _("“%(names)s” names someone who is not a character here, so only you will read that secret.")
            yield at_row(entry.row, message % {"names": typed})
