"""Adding a spreadsheet's posts, in small batches so that play goes on. Sending the file again resumes the import."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from campaigns.access import Viewer, require_gm
from campaigns.audiences import Readers
from campaigns.ledger.models import Ledger
from campaigns.ledger.recording import Recording, recording
from campaigns.models import Audience
from characters.actions.manage import add_character
from characters.roster import Roster
from core.batching import batches, pause_afterwards
from jobs.progress import Progress, unwatched
from posts import markup
from posts.actions import storing
from posts.actions.scenes import Casting, backdate, start_scene
from posts.actions.steps import introduce_npcs
from posts.models import CastMember, Passage, Post, Scene, Voice
from posts.models.posts import MOVED_IN
from posts.writing.addressing import BODY, Addresser, addressees
from rules.refusals import Refused
from rules.text import fold
from transfer.spreadsheet import plans
from transfer.spreadsheet.plans import Plan, PlannedScene
from transfer.spreadsheet.problems import SheetError
from transfer.spreadsheet.sheets import PostRow

POSTS_AT_ONCE = 20
# The GM's choices for an unknown name. A choice may also be an existing character's key.
NEW_NPC, NEW_PC, NARRATOR = "new-npc", "new-pc", "narrator"


@dataclass(frozen=True)
class _ParsedRow:
    fingerprint: str
    entry: PostRow
    gm_only: bool
    written: markup.ParsedPost
    rendered: markup.Rendered


def add_posts(viewer: Viewer, plan: Plan, choices: Mapping[str, str], progress: Progress = unwatched) -> int:
    """Returns how many posts were added. `choices` is by name; one left out becomes a non-player character."""
    importer = _Importer(viewer, plan, choices)
    done = added = 0
    for entries in batches(plan.entries.items(), POSTS_AT_ONCE, lambda pair: len(pair[1].text)):
        batch = [_parse_row(viewer, fingerprint, entry) for fingerprint, entry in entries]
        with pause_afterwards():
            added += importer.add(batch)
        done += len(batch)
        progress(done, len(plan.entries))
    return added


def _parse_row(viewer: Viewer, fingerprint: str, entry: PostRow) -> _ParsedRow:
    text = plans.converted_text(viewer, entry)
    rendered = text.written.render(as_text={reference.slot for reference in text.written.references})
    return _ParsedRow(fingerprint, entry, text.gm_only, text.written, rendered)


class _Importer:
    """It checks under the lock that each scene, character and post is new, or a double click would add it twice."""

    def __init__(self, viewer: Viewer, plan: Plan, choices: Mapping[str, str]) -> None:
        self.viewer, self.gm = viewer, require_gm(viewer)
        self.voices = {name: self._voice(name, choices.get(name, NEW_NPC)) for name in plan.speakers}
        self.keys = plans.keys_by_name(viewer) | {fold(name): key or "" for name, key in self.voices.items()}
        self.scenes = {title: self._scene(planned) for title, planned in plan.places.items()}
        self.cast: set[tuple[int, str]] = set()

    def _voice(self, name: str, choice: str) -> str | None:
        if choice == NARRATOR:
            return None
        with pause_afterwards(), recording(self.viewer.campaign, self.gm):
            self.viewer.memo.clear()
            keys = plans.keys_by_name(self.viewer)
            if key := choice if choice in keys.values() else keys.get(fold(name)):
                return key
            try:
                return add_character(self.viewer, name, npc=choice != NEW_PC).key
            except ValidationError as error:
                raise SheetError(f"{name}: {error.messages[0]}") from None

    def _scene(self, planned: PlannedScene) -> Scene:
        with pause_afterwards(), recording(self.viewer.campaign, self.gm):
            if found := plans.scenes_by_title(self.viewer).get(fold(planned.title)):
                return found
            scene = start_scene(self.viewer, planned.title, casting=Casting(whole_party=False))
            backdate(self.viewer, scene, planned.first)
            return scene

    def add(self, batch: list[_ParsedRow]) -> int:
        campaign = self.viewer.campaign
        with recording(campaign, self.gm) as record:
            self.viewer.memo.clear()
            scenes = campaign.scenes.in_bulk({self.scenes[parsed.entry.scene].pk for parsed in batch})
            imported = Post.objects.filter(scene__in=scenes, author__in=campaign.members.all(), digest=MOVED_IN)
            fingerprints = [parsed.fingerprint for parsed in batch]
            here = set(imported.filter(draft_key__in=fingerprints).values_list("draft_key", flat=True))
            new = [parsed for parsed in batch if parsed.fingerprint not in here]
            # Each post takes its own number in the campaign's sequence.
            Ledger.objects.filter(campaign=campaign).update(sequence=record.sequence + len(new))
            for at, parsed in enumerate(new):
                scene = scenes[self.scenes[parsed.entry.scene].pk]
                # The memo is thrown away, because an old post must not count as the answer that someone waits for.
                self._store(replace(record, sequence=record.sequence + at, memo={}), scene, parsed)
        return len(new)

    def _store(self, record: Recording, scene: Scene, parsed: _ParsedRow) -> None:
        viewer, entry, body = self.viewer, parsed.entry, parsed.rendered.body
        speaker, roster = self.voices.get(entry.name), Roster.of(viewer)
        party = frozenset(key for key, person in roster.people.items() if not person.npc and person.approved)
        # Whoever plays the speaker reads what she said in secret, even to the GM alone.
        own = frozenset({speaker} if speaker else ())
        addresser, to = Addresser(self.gm.key, None), None
        if parsed.gm_only:
            to = Readers(members=frozenset({self.gm.key}))
        elif not plans.is_for_everyone(entry):
            to = addresser.narrowed(None, self._named(entry.to, party, own))
        named = {passage.slot: self._readers(passage, party, own) for passage in parsed.written.passages}
        places = addresser.places(to, parsed.written.passages, named)
        passages = storing.passage_rows(viewer, parsed.written, parsed.rendered, places)
        post = Post(
            voice=Voice.CHARACTER if speaker else Voice.NARRATOR,
            character_id=roster.people[speaker].pk if speaker else None,
            created_at=entry.moment,
            audience=Audience.of(viewer.campaign.pk, places[BODY]),
            text=parsed.written.text,
            html=body.html,
            plain=body.plain,
            draft_key=parsed.fingerprint,
            digest=MOVED_IN,
        )
        storing.place_in_scene(record, scene, post, storing.reach_of(body.has_content, passages, places, ()))
        for passage in passages:
            passage.post = post
        Passage.objects.bulk_create(passages)
        if speaker:
            introduce_npcs(viewer, scene, [speaker], post.reach.readers if post.reach else None)
        # Joining a private scene's cast gives access to it, so only the GM may add someone.
        if speaker and not scene.private and not scene.out_of_character and (scene.pk, speaker) not in self.cast:
            CastMember.objects.get_or_create(scene=scene, character_id=post.character_id)
            self.cast.add((scene.pk, speaker))

    def _named(self, typed: str, party: frozenset[str], own: frozenset[str]) -> frozenset[str]:
        named = plans.named_in(typed, self.keys, party)
        return frozenset() if named is None else named | own

    def _readers(self, passage: markup.Passage, party: frozenset[str], own: frozenset[str]) -> frozenset[str]:
        if passage.kind == "private":
            return self._named(passage.argument, party, own)
        if passage.kind == "language":
            with suppress(Refused):
                return addressees(self.viewer, passage, ()) | own
        return frozenset()
