"""Saving or publishing the composer's form, and building the context for its template."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ids import new_key
from characters.adapter import adapter_for
from characters.roster import Roster
from posts import access
from posts.actions.drafts import DraftConflict, finish_draft, save_draft
from posts.actions.publish import publish
from posts.actions.roll_first import rollable
from posts.forms import composer
from posts.models import Post, Scene, Voice
from posts.views.signed_out import take_held
from posts.waiting.updating import nameable
from posts.wording import Wording
from posts.wording.readers import describe
from posts.worlds.fights import round_of
from posts.writing.draft import PostRefused, Writing
from posts.writing.editing import Edit
from posts.writing.plan import Plan, plan_post
from posts.writing.preview import preview_html
from posts.writing.resuming import resume
from rules.dice import SystemDice
from rules.refusals import Refusal, refusal
from rules.tags.pieces import quote_if_needed


@dataclass(frozen=True)
class FormOutcome:
    """What became of a form: the writing to show, and what to say about it."""

    writing: Writing
    mistakes: Sequence[Refusal] = ()
    doubts: Sequence[Refusal] = ()
    # The version that another tab saved. Until the author chooses, `writing` is not saved.
    other: Writing | None = None
    # The tag that was to be rolled first, as its button names it.
    roll: str = ""
    sent: Post | None = None

    def saved_as_typed(self, typed: Writing) -> bool:
        """Whether the draft was saved just as typed. Saving may have merged in another tab's changes."""
        return not (self.sent or self.mistakes or self.other or self.writing.changed_since(typed.snapshot))

    def explained(self, typed: Writing) -> "FormOutcome":
        """Add a message that says why a button only saved the draft, if nothing else explains it."""
        if self.sent or self.mistakes or self.other or not typed.text.strip():
            return self
        return replace(self, mistakes=[refusal("post.draft_changed")])


def save_as_draft(viewer: Viewer, scene: Scene, writing: Writing) -> FormOutcome:
    """Save a form as the draft."""
    mistakes = []
    if sent := access.post_with_draft_key(viewer, scene, writing.key):
        if sent.digest == writing.digest:
            finish_draft(viewer, scene, writing)
            return FormOutcome(resume(viewer, scene), sent=sent)
        mistakes = [refusal("post.key_spent")] if writing.text.strip() else []
        writing = replace(writing, key=new_key())
    try:
        return FormOutcome(save_draft(viewer, scene, writing), mistakes)
    except DraftConflict as conflict:
        return FormOutcome(writing, mistakes, other=conflict.other)


def send(viewer: Viewer, scene: Scene, writing: Writing) -> FormOutcome:
    """Publish a form. Whatever stops that, it is kept as the draft."""
    try:
        post = publish(viewer, scene, writing, dice=SystemDice(), from_draft=True)
    except DraftConflict:
        return save_as_draft(viewer, scene, writing).explained(writing)
    except PostRefused as refused:
        saved = save_as_draft(viewer, scene, writing)
        if not saved.saved_as_typed(writing):
            return saved.explained(writing)
        return FormOutcome(saved.writing, refused.mistakes, refused.doubts)
    except Exception:
        save_as_draft(viewer, scene, writing)
        raise
    return FormOutcome(resume(viewer, scene, post), sent=post)


def composer_context(
    request: HttpRequest, viewer: Viewer, scene: Scene, latest: Sequence[Post], outcome: FormOutcome | None = None
) -> dict[str, Any]:
    """The composer's context. It has a preview only after a form was sent. `latest` are the scene's last posts."""
    plan = None
    if outcome is None:
        held = take_held(request, viewer, scene.key)
        written = next((post for post in reversed(latest) if post.voice != Voice.NONE), None)
        outcome = save_as_draft(viewer, scene, held) if held else FormOutcome(resume(viewer, scene, written))
    elif outcome.writing.text.strip():
        plan = plan_post(viewer, scene, replace(outcome.writing, round=None, seen=None, previewed=frozenset()))
    writing, wording = outcome.writing, Wording(Roster.of(viewer))
    return {
        **writing_context(viewer, scene, Plan(viewer, scene, writing) if plan is None else plan, outcome.mistakes),
        "writing": replace(writing, round=round_of(Roster.of(viewer), scene), seen=latest[-1].key if latest else ""),
        "voices": composer.voice_choices(viewer, scene),
        "nameable": [(person.key, Roster.of(viewer).name(person.key)) for person in nameable(viewer, scene)],
        "doubts": composer.mistakes_in(writing.text, outcome.doubts, wording),
        "key_spent": any(mistake.code == "post.key_spent" for mistake in outcome.mistakes),
        "base": writing.base if outcome.other else writing.snapshot,
        "other": outcome.other,
        "other_readers": _other_readers(viewer, writing, outcome.other),
        "roll": outcome.roll,
        "rollable": rollable(plan) if plan else [],
        "declared": {move.slot for move, run in plan.runs.items() if run.declares} if plan else set(),
        "refers": bool(plan and plan.written and any(not one.quoted for one in plan.written.references)),
    }


def _other_readers(viewer: Viewer, writing: Writing, other: Writing | None) -> str:
    if other is None or other.to == writing.to:
        return ""
    return describe(Roster.of(viewer), None if other.to is None else Readers(other.to))


def writing_context(
    viewer: Viewer, scene: Scene, plan: Plan, refusals: Sequence[Refusal], edit: Edit | None = None
) -> dict[str, Any]:
    """What writing a post and editing one have in common."""
    roster, writing, written = Roster.of(viewer), plan.writing, plan.written
    wording = Wording(roster)
    addressees = composer.addressee_choices(viewer, scene)
    holds_secret = bool(written and (written.passages or any(tag.hidden for tag in written.tags)))
    return {
        "writing": writing,
        "addressees": addressees,
        "can_notice": viewer.is_gm and "notice" not in adapter_for(viewer.campaign).system_of(viewer.campaign).unlisted,
        "names": [(name, quote_if_needed(name)) for _, name in addressees],
        "readers": "" if plan.to is None else describe(roster, replace(plan.to, characters=writing.to or frozenset())),
        "scene_readers": describe(roster, roster.audiences[scene.audience_id]) if scene.audience_id else "",
        "holds_secret": holds_secret,
        "secret": holds_secret or scene.private or writing.to is not None,
        "preview": preview_html(plan, edit) if written else "",
        "previewed": sorted(plan.previewed),
        "mistakes": composer.mistakes_in(writing.text, refusals, wording),
        "warnings": [] if refusals else composer.mistakes_in(writing.text, plan.mistakes, wording),
    }
