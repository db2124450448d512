"""Saving, trying and publishing a prepared post."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.actions import TableError, lock_as_gm
from characters.roster import Roster
from desk import access
from desk.models import PlannedScene, PreparedPost
from desk.prepared import notifying
from desk.prepared.staging import set_the_stage
from posts import markup
from posts.actions.drafts import finish_draft, save_draft
from posts.actions.pictures import keys_in
from posts.actions.publish import publish
from posts.forms.composer import Mistake, mistakes_in
from posts.models import Post, Scene
from posts.wording import Wording
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import Parsed, parse_post, plan_post
from posts.writing.preview import preview_html
from rules.dice import Dice
from rules.refusals import Refusal
from rules.text import digest_of


@dataclass(frozen=True)
class Trial:
    """How a prepared post would go if it were published now."""

    mistakes: list[Mistake]
    doubts: list[Mistake] = field(default_factory=list)
    doubt_marks: list[str] = field(default_factory=list)
    previewed: list[str] = field(default_factory=list)
    preview: SafeString = field(default_factory=SafeString)


class NotPublished(Exception):
    """Nothing was opened, rolled or stored."""

    def __init__(self, reasons: Sequence[Mistake]) -> None:
        super().__init__(*reasons)
        self.reasons = reasons


def writing_of(prepared: PreparedPost) -> Writing:
    to = None if prepared.to is None else frozenset(prepared.to)
    previewed, next = frozenset(prepared.previewed), frozenset(prepared.next)
    return Writing(prepared.text, prepared.voice, to, prepared.key, next=next, previewed=previewed)


def parse(viewer: Viewer, text: str) -> Parsed:
    """Parse and render before taking the lock, so that nobody waits for it."""
    parsed = parse_post(viewer, Writing(text))
    if isinstance(parsed, markup.ParsedPost):
        parsed.render(as_text=set())
    return parsed


def try_out(viewer: Viewer, prepared: PreparedPost, parsed: Parsed | None = None) -> Trial:
    """Set the stage, plan the post on it, and take it all back. No die is drawn."""
    parsed = parsed or parse(viewer, prepared.text)
    with transaction.atomic():
        lock_as_gm(viewer)
        viewer.memo.clear()
        try:
            plan = plan_post(viewer, set_the_stage(viewer, prepared), writing_of(prepared), parsed)
            mistakes, doubts = (_worded(viewer, prepared, some) for some in (plan.mistakes, plan.doubts))
            trial = Trial(mistakes, doubts, _marks(prepared, plan.doubts), sorted(plan.previewed), preview_html(plan))
        except TableError as error:
            trial = Trial([Mistake(str(error))])
        transaction.set_rollback(True)
    viewer.memo.clear()
    return trial


@transaction.atomic
def save_prepared(viewer: Viewer, prepared: PreparedPost, parsed: Parsed | None = None) -> Trial:
    """It is kept whatever its mistakes, since the game may mend them before its time. Saves its planned scene too."""
    prepared.campaign, prepared.author = viewer.campaign, lock_as_gm(viewer)
    if prepared.planned:
        prepared.planned.campaign = viewer.campaign
        prepared.planned.save()
    place = str(prepared.planned or prepared.scene)
    prepared.name = prepared.name or place
    prepared.failure, prepared.previewed = "", []
    prepared.save()
    notifying.forget(prepared)
    _drop_unused_scenes(viewer)
    trial = try_out(viewer, prepared, parsed)
    prepared.previewed, prepared.doubts = trial.previewed, trial.doubt_marks
    prepared.save(update_fields=["previewed", "doubts"])
    return trial


@transaction.atomic
def put_by(viewer: Viewer, scene: Scene, writing: Writing) -> PreparedPost:
    """Move what is in a scene's composer to the desk. Raises DraftConflict."""
    lock_as_gm(viewer)
    if same := access.prepared_posts(viewer).filter(scene=scene, text=writing.text).first():
        return same  # a double click
    writing = save_draft(viewer, scene, writing)
    to = None if writing.to is None else sorted(writing.to)
    prepared = PreparedPost(scene=scene, text=writing.text, voice=writing.voice, to=to, next=sorted(writing.next))
    save_prepared(viewer, prepared)
    finish_draft(viewer, scene, writing)
    return prepared


@transaction.atomic
def delete_prepared(viewer: Viewer, key: str) -> None:
    lock_as_gm(viewer)
    viewer.campaign.prepared_posts.filter(key=key).delete()
    _drop_unused_scenes(viewer)


def publish_prepared(viewer: Viewer, key: str, *, dice: Dice, parsed: Parsed | None = None) -> Post | None:
    """One transaction opens the scene, rolls, stores the post and deletes the draft. Raises NotPublished.

    Whoever comes second finds no draft, and gets None. `parsed` must be of its text as it stands under the lock.
    """
    try:
        with transaction.atomic():
            lock_as_gm(viewer)
            viewer.memo.clear()
            if not (prepared := access.prepared_posts(viewer).filter(key=key).first()):
                return None
            post = _publish(viewer, prepared, dice, parsed)
            # A picture that another GM put in it.
            post.pictures.add(*viewer.campaign.pictures.filter(key__in=keys_in(post.text)))
            prepared.delete()
            return post
    finally:
        viewer.memo.clear()


def _publish(viewer: Viewer, prepared: PreparedPost, dice: Dice, parsed: Parsed | None) -> Post:
    try:
        scene, writing = set_the_stage(viewer, prepared), writing_of(prepared)
    except TableError as error:
        raise NotPublished([Mistake(str(error))]) from None
    try:
        return publish(viewer, scene, writing, dice=dice, parsed=parsed)
    except PostRefused as refused:
        # Saving it said yes to the doubts of that moment, and not to any that the game has raised since.
        if refused.mistakes or not set(_marks(prepared, refused.doubts)) <= set(prepared.doubts):
            raise NotPublished(_worded(viewer, prepared, refused.mistakes or refused.doubts)) from None
    try:
        return publish(viewer, scene, replace(writing, confirmed=True), dice=dice, parsed=parsed)
    except PostRefused as refused:
        raise NotPublished(_worded(viewer, prepared, refused.mistakes)) from None


def _marks(prepared: PreparedPost, doubts: Sequence[Refusal]) -> list[str]:
    return [digest_of(f"{doubt.code} {prepared.text[slice(*doubt.span)] if doubt.span else ''}") for doubt in doubts]


def _worded(viewer: Viewer, prepared: PreparedPost, refusals: Sequence[Refusal]) -> list[Mistake]:
    return mistakes_in(prepared.text, refusals, Wording(Roster.of(viewer)))


def _drop_unused_scenes(viewer: Viewer) -> None:
    """One with notes stays, so that they are not lost."""
    PlannedScene.objects.filter(campaign=viewer.campaign, posts=None, notes="").delete()
