"""Saving drafts. A browser tab never overwrites a part of the draft that it has not seen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from characters.roster import Roster
from posts.models import Draft, Scene
from posts.writing.draft import Writing
from posts.writing.merging import merged
from posts.writing.resuming import appended, as_writing, resume, without_leftovers

_content = attrgetter("text", "voice", "to", "next")


class DraftConflict(Exception):
    """Another tab or device has saved a version that this one has not seen. Nothing was saved."""

    def __init__(self, other: Writing) -> None:
        super().__init__(other.revision)
        self.other = other


def save_draft(viewer: Viewer, scene: Scene, writing: Writing) -> Writing:
    """Returns the draft as it now stands. A closed scene still keeps it. Raises DraftConflict."""
    with _locked(viewer, scene) as draft:
        stored = as_writing(draft)
        if (both := merged(stored, writing)) is None:
            raise DraftConflict(stored)
        if _content(both) == _content(stored):
            # Other tabs that hold this same version must not be told that it has changed.
            return _store(draft, replace(both, revision=stored.revision))
        # If the answer is lost, the sender must not take a merged version for its own.
        return _store(draft, both if both == writing else replace(both, revision=new_key()))


def change_draft(viewer: Viewer, scene: Scene, change: Callable[[Writing], Writing]) -> Writing:
    """Work on the draft as it stands. Tabs that are open on it get the change, or a conflict."""
    before = resume(viewer, scene)
    with _locked(viewer, scene) as draft:
        if draft.text.strip() or before.text.strip():
            before = replace(without_leftovers(viewer, scene, as_writing(draft)), voice=before.voice)
        after = change(before)
        return before if after == before else _store(draft, replace(after, revision=new_key()))


def add_to_draft(
    viewer: Viewer, scene: Scene, text: str, *, voice: str | None = None, to: frozenset[str] | None = None
) -> Writing:
    """Put text after whatever is there. `to` narrows the addressees; `voice` is only taken by a blank draft."""

    def add(draft: Writing) -> Writing:
        return replace(appended(draft, text, to), voice=voice if voice and not draft.text.strip() else draft.voice)

    return change_draft(viewer, scene, add)


@contextmanager
def spending_draft(viewer: Viewer, scene: Scene, writing: Writing) -> Iterator[None]:
    """Wrap the storing of a post, so that one commit publishes it and clears its draft. Raises DraftConflict."""
    draft = _lock(viewer, scene)
    stored = as_writing(draft)
    both = merged(stored, writing)
    if both is None or _content(both) != _content(writing):
        raise DraftConflict(stored)
    yield
    _store(draft, Writing("", writing.voice, writing.to))


def finish_draft(viewer: Viewer, scene: Scene, sent: Writing) -> None:
    """Leave a blank draft with the same voice and addressees, unless another device has written on."""
    with _locked(viewer, scene) as draft:
        if as_writing(draft).digest == sent.digest:
            _store(draft, Writing("", sent.voice, sent.to))


@contextmanager
def _locked(viewer: Viewer, scene: Scene) -> Iterator[Draft]:
    """Lock the draft's row only: autosaving must not wait for the campaign's lock, nor move its sequence."""
    with transaction.atomic():
        yield _lock(viewer, scene)


def _lock(viewer: Viewer, scene: Scene) -> Draft:
    member = campaign_access.require_member(viewer)
    if not Roster.of(viewer).can_read(scene.audience_id):
        raise Http404
    return Draft.objects.select_for_update().get_or_create(scene=scene, author=member)[0]


def _store(draft: Draft, writing: Writing) -> Writing:
    draft.text, draft.voice, draft.key, draft.revision = writing.text, writing.voice, writing.key, writing.revision
    draft.to = None if writing.to is None else sorted(writing.to)
    draft.next = sorted(writing.next)
    draft.saved_at = timezone.now()
    draft.save()
    return replace(writing, follows=(writing.revision,))
