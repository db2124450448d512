"""Adding a sheet's posts. A few at a time, so that nobody's turn waits; after a failure, sending it again goes on."""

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
from chronicle.batching import batches, pause_afterwards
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
from transfer.spreadsheet.plans import Place, Plan
from transfer.spreadsheet.problems import SheetError
from transfer.spreadsheet.sheets import PostRow

POSTS_AT_ONCE = 20
# What a name that no character has may become, besides the key of one.
NEW_NPC, NEW_PC, NARRATOR = "new-npc", "new-pc", "narrator"


@dataclass(frozen=True)
class _Ready:
    mark: str
    entry: PostRow
    sealed: bool
    written: markup.ParsedPost
    rendered: markup.Rendered


def move_in(viewer: Viewer, plan: Plan, choices: Mapping[str, str], progress: Progress = unwatched) -> int:
    """Returns how many posts were added. `choices` is by name; one left out becomes a non-player character."""
    move = _Move(viewer, plan, choices)
    done = added = 0
    for entries in batches(plan.entries.items(), POSTS_AT_ONCE, lambda marked: len(marked[1].text)):
        batch = [_ready(viewer, mark, entry) for mark, entry in entries]
        with pause_afterwards():
            added += move.add(batch)
        done += len(batch)
        progress(done, len(plan.entries))
    return added


def _ready(viewer: Viewer, mark: str, entry: PostRow) -> _Ready:
    text = plans.tamed(viewer, entry)
    rendered = text.written.render(as_text={reference.slot for reference in text.written.references})
    return _Ready(mark, entry, text.sealed, text.written, rendered)


class _Move:
    """Whatever it would make is looked for again under the lock, or a double click would make it twice."""

    def __init__(self, viewer: Viewer, plan: Plan, choices: Mapping[str, str]) -> None:
        self.viewer, self.gm = viewer, require_gm(viewer)
        self.voices = {name: self._voice(name, choices.get(name, NEW_NPC)) for name in plan.speakers}
        self.keys = plans.keys_by_name(viewer) | {fold(name): key or "" for name, key in self.voices.items()}
        self.scenes = {title: self._scene(place) for title, place in plan.places.items()}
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

    def _scene(self, place: Place) -> Scene:
        with pause_afterwards(), recording(self.viewer.campaign, self.gm):
            if found := plans.scenes_by_title(self.viewer).get(fold(place.title)):
                return found
            scene = start_scene(self.viewer, place.title, casting=Casting(whole_party=False))
            backdate(self.viewer, scene, place.first)
            return scene

    def add(self, batch: list[_Ready]) -> int:
        campaign = self.viewer.campaign
        with recording(campaign, self.gm) as record:
            self.viewer.memo.clear()
            scenes = campaign.scenes.in_bulk({self.scenes[ready.entry.scene].pk for ready in batch})
            brought = Post.objects.filter(scene__in=scenes, author__in=campaign.members.all(), digest=MOVED_IN)
            marks = [ready.mark for ready in batch]
            here = set(brought.filter(draft_key__in=marks).values_list("draft_key", flat=True))
            new = [ready for ready in batch if ready.mark not in here]
            # Each post has a place of its own in the campaign's order.
            Ledger.objects.filter(campaign=campaign).update(sequence=record.sequence + len(new))
            for at, ready in enumerate(new):
                scene = scenes[self.scenes[ready.entry.scene].pk]
                # With a memo of its own, which is dropped: a post from the past ends nobody's wait.
                self._store(replace(record, sequence=record.sequence + at, memo={}), scene, ready)
        return len(new)

    def _store(self, record: Recording, scene: Scene, ready: _Ready) -> None:
        viewer, entry, body = self.viewer, ready.entry, ready.rendered.body
        speaker, roster = self.voices.get(entry.name), Roster.of(viewer)
        party = frozenset(key for key, person in roster.people.items() if not person.npc and person.approved)
        # Whoever plays the speaker reads what she said in secret, even to the GM alone.
        own = frozenset({speaker} if speaker else ())
        addresser, to = Addresser(self.gm.key, None), None
        if ready.sealed:
            to = Readers(members=frozenset({self.gm.key}))
        elif not plans.is_for_everyone(entry):
            to = addresser.narrowed(None, self._named(entry.to, party, own))
        named = {passage.slot: self._readers(passage, party, own) for passage in ready.written.passages}
        places = addresser.places(to, ready.written.passages, named)
        passages = storing.passage_rows(viewer, ready.written, ready.rendered, places)
        post = Post(
            voice=Voice.CHARACTER if speaker else Voice.NARRATOR,
            character_id=roster.people[speaker].pk if speaker else None,
            created_at=entry.moment,
            audience=Audience.of(viewer.campaign.pk, places[BODY]),
            text=ready.written.text,
            html=body.html,
            plain=body.plain,
            draft_key=ready.mark,
            digest=MOVED_IN,
        )
        storing.place_in_scene(record, scene, post, storing.reach_of(body.has_content, passages, places, ()))
        for passage in passages:
            passage.post = post
        Passage.objects.bulk_create(passages)
        if speaker:
            introduce_npcs(viewer, scene, [speaker], post.reach.readers if post.reach else None)
        # A private scene's cast is who reads it, which is the GM's to decide.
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
