"""Adding and correcting past posts, in small batches so that play goes on. Sending the files again resumes it."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db.models import Max
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.models import Member, Role
from characters.actions.create import create_character
from characters.naming import require_free_name
from characters.roster import Roster
from core.batching import batches
from jobs.progress import Progress, unwatched
from posts.actions.scenes import Casting, backdate, start_scene
from posts.models import CastMember, Picture, Post, Scene, Version
from posts.models.posts import MOVED_IN
from posts.writing.addressing import addressees
from rules.refusals import Refused
from rules.text import fold
from transfer.models import Import, ImportedScene, Origin
from transfer.past_posts import plans
from transfer.past_posts.converted import PastPost
from transfer.past_posts.pictures import Pictures, stand_in
from transfer.past_posts.plans import Place, Plan, Speaker, Step
from transfer.past_posts.problems import SheetError
from transfer.past_posts.storing import Content, Drawn, Writer, content_of, draw

POSTS_AT_ONCE = 10
MOVED_AT_ONCE = 50
# Each batch renumbers this many posts, so that the pages of most scenes are right at every moment.
RENUMBERED_WITH_A_BATCH = 250


@dataclass(frozen=True)
class Outcome:
    added: int
    corrected: int


def import_posts(
    viewer: Viewer,
    past_posts: Sequence[PastPost],
    pictures: Pictures,
    name: str,
    *,
    choices: Mapping[str, str] | None = None,
    private: Mapping[str, bool] | None = None,
    key: str = "",
    progress: Progress = unwatched,
) -> Outcome:
    """`choices` and `private` are as for a `Plan`. An interrupted import's `key` resumes it.

    Raises SheetError.
    """
    importer = _Importer(viewer, pictures, name, key or new_key())
    try:
        importer.run(past_posts, dict(choices or {}), private, progress)
    finally:
        # Even if it is cancelled, no scene is left with its pages half renumbered.
        importer.finish()
    origins = Origin.objects.filter(source__campaign=viewer.campaign, source__key=importer.key)
    return Outcome(origins.filter(corrects=False).count(), origins.filter(corrects=True).count())


class _Importer:
    def __init__(self, viewer: Viewer, pictures: Pictures, name: str, key: str) -> None:
        self.viewer, self.pictures, self.key = viewer, pictures, key
        writer = Writer(viewer)
        with writer.transaction():
            self.source = Import.objects.get_or_create(
                campaign=viewer.campaign, key=key, defaults={"name": name[:255]}
            )[0]
            self.last_origin = self._last_origin()
        self.writer, self.stored_pictures = writer, dict[str, Picture]()
        # The scenes that may need renumbering, starting with those of an attempt that was interrupted.
        self.unfinished = set(self.source.scenes.values_list("scene", flat=True))
        self.cast: set[tuple[int, int]] = set()

    def _last_origin(self) -> int:
        return Origin.objects.aggregate(last=Max("pk"))["last"] or 0

    def run(
        self,
        past_posts: Sequence[PastPost],
        choices: dict[str, str],
        private: Mapping[str, bool] | None,
        progress: Progress,
    ) -> None:
        plan = Plan(self.viewer, past_posts, choices)
        if not plan.added and not plan.corrected:
            return
        for speaker in plan.speakers.values():
            choices[speaker.name] = self._note_speaker(speaker)
        # Again, now that every name has its character and every seat exists.
        self.writer = Writer(self.viewer)
        plan, done = Plan(self.viewer, past_posts, choices, private), 0
        self._note_readers(plan)
        for place in plan.places:
            if not place.added and not place.corrected:
                continue
            scene = self._scene(place)
            self.unfinished.add(scene.pk)
            self._move_old_imports(scene)
            steps = (step for step in place.steps if step.writes or step.moves)
            for batch in batches(steps, POSTS_AT_ONCE, lambda step: len(step.past_post.text)):
                self._write(scene, batch)
                done += sum(step.writes for step in batch)
                progress(done, plan.added + plan.corrected)
            self.writer.renumber(scene.pk)
            self.unfinished.discard(scene.pk)
            redated = any("date" in step.changes for step in place.steps)
            if redated and not scene.chapter_id and ImportedScene.objects.filter(scene=scene, made=True).exists():
                backdate(self.viewer, scene, scene.posts.values_list("created_at", flat=True)[0])

    def finish(self) -> None:
        for scene in self.unfinished:
            self.writer.renumber(scene)
        empty = Import.objects.filter(pk=self.source.pk, origins=None)
        empty.exclude(scenes__made=True).exclude(names__made=True).delete()

    def _note_speaker(self, speaker: Speaker) -> str:
        """Returns the choice, which is a key if it was for a new character."""
        with self.writer.transaction():
            # Under the lock, or a double click would make it twice.
            key = plans.keys_by_name(self.viewer).get(fold(speaker.name)) if speaker.is_new else speaker.key
            if key is None:
                return self._make_character(speaker)
            person = Roster.of(self.viewer).people.get(key)
            stranger = bool(person and person.npc and not person.known and not person.known_to_id)
            defaults = {"character_id": person.pk if person else None, "stranger": stranger}
            self.source.names.get_or_create(name=fold(speaker.name), defaults=defaults)
        return key or plans.NARRATOR

    def _make_character(self, speaker: Speaker) -> str:
        campaign, seat = self.viewer.campaign, None
        try:
            name = require_free_name(campaign, speaker.name)
        except ValidationError as error:
            raise SheetError(f"{speaker.name}: {error.messages[0]}") from None
        if speaker.choice == plans.SEAT:
            seat = Member.objects.create(campaign=campaign, role=Role.PLAYER, kept_for=name)
        character = create_character(self.viewer, name, npc=speaker.choice == plans.NEW_NPC, player=seat)
        self.source.names.create(name=fold(name), character=character, made=True, seat=seat)
        return character.key

    def _note_readers(self, plan: Plan) -> None:
        """Remember whom the GM took each name for that only reads, such as an account's."""
        with self.writer.transaction():
            for name, key in plan.readers.items():
                self.source.names.get_or_create(
                    name=name, defaults={"character_id": plan.people[key].pk if key else None}
                )

    def _scene(self, place: Place) -> Scene:
        with self.writer.transaction():
            self._require_undisturbed()
            scene = place.scene
            if scene is None:
                cast = {
                    key for step in place.steps for key in (step.speaker, *(step.to or ())) if key and place.private
                }
                casting = Casting(sorted(cast), whole_party=False, private=place.private)
                scene = start_scene(self.viewer, place.title, casting=casting)
                backdate(self.viewer, scene, place.first)
            self.source.scenes.get_or_create(title=fold(place.title), scene=scene, defaults={"made": not place.scene})
        return scene

    def _move_old_imports(self, scene: Scene) -> None:
        """Candil 0.1 put imported posts at the scene's end. They join the history, so that new ones fit among them."""
        misplaced = scene.posts.filter(sequence__gt=0, origins__corrects=False).values_list("pk", flat=True)
        for batch in batches(list(misplaced), MOVED_AT_ONCE, lambda pk: 0):
            with self.writer.transaction():
                for post in scene.posts.filter(pk__in=batch).only("scene", "sequence", "created_at"):
                    self.writer.date(post, post.created_at)
                    post.save(update_fields=["sequence"])

    def _require_undisturbed(self) -> None:
        """The plan holds only while nobody else imports into the campaign, or undoes this import."""
        others = Origin.objects.filter(pk__gt=self.last_origin).exclude(source=self.source)
        disturbed = others.filter(source__campaign=self.viewer.campaign).exists()
        if disturbed or not Import.objects.filter(pk=self.source.pk).exists():
            raise _disturbed()

    def _write(self, scene: Scene, steps: list[Step]) -> None:
        before = scene.posts.in_bulk([step.origin.post_id for step in steps if step.origin])
        drawn = [self._draw(step, before.get(step.origin.post_id) if step.origin else None) for step in steps]
        with self.writer.transaction(RENUMBERED_WITH_A_BATCH):
            self._require_undisturbed()
            posts, origins = scene.posts.in_bulk(list(before)), []
            for step, content in zip(steps, drawn, strict=True):
                if step.origin and step.origin.post_id not in posts:
                    raise _disturbed()
                post = posts[step.origin.post_id] if step.origin else Post(scene=scene, digest=MOVED_IN, page=1)
                origin = self._store(post, step, content)
                origins += [origin] if step.writes else []
            Origin.objects.bulk_create(origins)
            self.last_origin = self._last_origin()

    def _store(self, post: Post, step: Step, drawn: Drawn | None) -> Origin:
        origin = step.new_origin()
        if step.origin is None or step.moves or "date" in step.changes:
            self.writer.date(post, step.marks.moment)
        if drawn is None or post.deleted:
            post.save(update_fields=["created_at", "sequence"])
        else:
            if step.origin:
                origin.replaced = content_of(post)
                if post.edited and post.text != drawn.written.text:
                    Version.objects.create(post=post, text=post.text, replaced_by=self.writer.gm)
            self.writer.write(post, drawn, step.speaker, sealed=step.past_post.sealed)
            if step.past_post.pictures:
                post.pictures.add(
                    *(self.stored_pictures[id] for id in step.past_post.pictures if id in self.stored_pictures)
                )
            self._join_cast(post)
        origin.source, origin.post = self.source, post
        return origin

    def _draw(self, step: Step, post: Post | None) -> Drawn | None:
        """None if the post's content stays as it is."""
        if post and not step.changes - {"date"}:
            return None
        past_post, to = step.past_post, [] if step.past_post.sealed else None if step.to is None else sorted(step.to)
        if post and step.origin and "text" not in step.changes and self._keeps_its_text(step, step.origin, post):
            content = content_of(post)
            if "readers" in step.changes or content["to"] is not None:
                content["to"] = to
            return draw(self.viewer, content)
        text = past_post.text
        for id in past_post.pictures:
            text = text.replace(stand_in(id), self._picture(id, step).get_absolute_url())
        content = Content(text=text, to=to, passages={one.slot: [] for one in past_post.passages})
        content["passages"] |= {slot: sorted(keys) for slot, keys in step.passages.items()}
        for passage in (one for one in past_post.passages if one.kind == "language"):
            with suppress(Refused):
                content["passages"][passage.slot] = sorted({*addressees(self.viewer, passage, ()), step.speaker} - {""})
        return draw(self.viewer, content)

    def _keeps_its_text(self, step: Step, origin: Origin, post: Post) -> bool:
        """An edit made here, or a picture that these files lack, outlasts a change of speaker or of readers."""
        same_passages = origin.passages in ("", step.passages_digest)
        return same_passages and (post.edited or origin.pictures > len(step.past_post.pictures))

    def _picture(self, id: str, step: Step) -> Picture:
        if id not in self.stored_pictures:
            file = ContentFile(self.pictures.path_of(id).read_bytes(), name=f"{secrets.token_hex(12)}.webp")
            with self.writer.transaction():
                # With the post's date, so that it does not count towards the GM's pictures of today.
                self.stored_pictures[id] = self.source.pictures.create(
                    campaign=self.viewer.campaign, uploader=self.writer.gm, file=file, created_at=step.marks.moment
                )
        return self.stored_pictures[id]

    def _join_cast(self, post: Post) -> None:
        """A whisper casts nobody, since all see the cast. Joining a private scene's cast would give access to it."""
        scene, character = post.scene, post.character_id
        if character and not (
            post.reach_id or scene.private or scene.out_of_character or (scene.pk, character) in self.cast
        ):
            part, made = CastMember.objects.get_or_create(scene=scene, character_id=character)
            if made:
                self.source.casts.add(part)
            self.cast.add((scene.pk, character))


def _disturbed() -> SheetError:
    return SheetError(_("Another import, or the undoing of one, has changed the campaign. Send the files again."))
