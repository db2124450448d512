"""Taking an import back whole. What the group has gone on to play with stays. It can be run again if interrupted."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, RestrictedError
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.audiences import Audience, Readers
from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import recording
from characters.actions.remove import delete_character, has_history
from characters.models import Character
from core.batching import batches
from jobs.progress import Progress, unwatched
from posts.models import Card, Post
from transfer.models import Import, ImportedName, ImportedScene, Origin
from transfer.past_posts.actions import POSTS_AT_ONCE, RENUMBERED_WITH_A_BATCH
from transfer.past_posts.problems import SheetError
from transfer.past_posts.storing import Writer, draw

DELETED_AT_ONCE = 100


def corrected_again_by(source: Import) -> Import | None:
    """The last import that has corrected one of this one's corrections. It must be undone first."""
    ours = Origin.objects.filter(source=source, corrects=True, post=OuterRef("post"), pk__lt=OuterRef("pk"))
    later = Origin.objects.filter(Exists(ours), source__campaign=source.campaign_id, source__gt=source.pk)
    return Import.objects.filter(pk__in=later.values("source")).last()


def undo_import(viewer: Viewer, source: Import, progress: Progress = unwatched) -> list[str]:
    """Returns the names of the scenes and characters that it made and that stay. Raises SheetError."""
    if later := corrected_again_by(source):
        raise SheetError(_("%(file)s has corrected the same posts since. Undo that import first.") % {"file": later})
    writer = Writer(viewer)
    correctors = set(viewer.campaign.imports.filter(origins__corrects=True).values_list("pk", flat=True).distinct())
    # Noted beforehand, so that a run that is interrupted still knows which scenes to renumber.
    for scene in Post.objects.filter(origins__source=source).order_by().values_list("scene", flat=True).distinct():
        if not source.scenes.filter(scene=scene).exists():
            source.scenes.create(scene_id=scene, title="")
    try:
        _restore_posts(writer, source)
        _delete_posts(writer, source, progress)
    finally:
        for scene in source.scenes.values_list("scene", flat=True):
            writer.renumber(scene)
    _delete_pictures(writer, source)
    _leave_casts(writer, source)
    kept = [str(one.scene) for one in source.scenes.filter(made=True) if not _delete_scene(writer, one)]
    for name in source.names.exclude(character=None):
        if name.made and not _delete_character(writer, name):
            kept.append(str(name.character))
        elif name.stranger and name.character:
            _forget(writer, name.character)
    with writer.transaction():
        source.delete()
        # An import that only corrected these posts has nothing left.
        emptied = viewer.campaign.imports.filter(pk__in=correctors, origins=None)
        emptied.exclude(scenes__made=True).exclude(names__made=True).delete()
    return kept


def _restore_posts(writer: Writer, source: Import) -> None:
    corrections = list(source.origins.filter(corrects=True).order_by("pk").values_list("pk", Length("post__text")))
    for batch in batches(corrections, POSTS_AT_ONCE, lambda row: row[1]):
        origins = Origin.objects.filter(pk__in=[pk for pk, _size in batch]).order_by("pk")
        drawn = {origin.pk: draw(writer.viewer, origin.replaced) for origin in origins if origin.replaced}
        with writer.transaction(RENUMBERED_WITH_A_BATCH):
            for origin in origins.select_related("post__scene"):
                post, earlier = origin.post, origin.post.origins.filter(pk__lt=origin.pk).order_by("pk").last()
                if earlier and earlier.moment != post.created_at:
                    writer.date(post, earlier.moment)
                    post.save(update_fields=["created_at", "sequence"])
                if earlier and origin.pk in drawn and not post.deleted:
                    writer.write(post, drawn[origin.pk], earlier.speaker)
                origin.delete()


def _delete_posts(writer: Writer, source: Import, progress: Progress) -> None:
    """From the last, so that a new scene's pages are right at every moment."""
    posts = Post.objects.filter(origins__source=source).order_by("scene_id", "-sequence")
    sizes, done = list(posts.values_list("pk", Length("plain"))), 0
    for batch in batches(sizes, DELETED_AT_ONCE, lambda row: row[1]):
        with writer.transaction(RENUMBERED_WITH_A_BATCH):
            doomed = Post.objects.filter(pk__in=[pk for pk, _size in batch])
            keys = []
            for post in doomed.only("scene", "sequence", "key"):
                writer.touch(post)
                keys.append(post.key)
            doomed.delete()
            for note in _reveals_of(source, keys):
                writer.touch(note)
                note.delete()
        done += len(batch)
        progress(done, len(sizes))


def _reveals_of(source: Import, keys: list[str]) -> QuerySet[Post]:
    """The lines that announce that one of these posts was revealed, which would lead nowhere."""
    events = source.campaign.events.filter(kind=Event.Kind.REVEAL, text__in=keys)
    return Post.objects.filter(pk__in=Card.objects.filter(event__in=events, quoted=False).values("post"), text="")


def _delete_pictures(writer: Writer, source: Import) -> None:
    for picture in source.pictures.all():
        with writer.transaction():
            if not picture.posts.filter(text__contains=picture.key).exists() and not picture.pages.exists():
                picture.delete()


def _leave_casts(writer: Writer, source: Import) -> None:
    for part in source.casts.select_related("scene", "character"):
        with writer.transaction():
            character = part.character
            in_play = part.scene.private or part.scene.posts.filter(character=character).exists()
            named = Card.objects.filter(post__scene=part.scene, event__card__icontains=character.key)
            if not (in_play or hasattr(character, "fighter") or named.exists()):
                part.delete()


def _delete_scene(writer: Writer, made: ImportedScene) -> bool:
    with writer.transaction():
        scene = made.scene
        in_the_ledger = Change.objects.filter(event__campaign=scene.campaign_id, after__scene_id=scene.pk)
        if scene.posts.exists() or scene.drafts.exclude(text="").exists() or in_the_ledger.exists():
            # If another import's posts are what keeps it, undoing that one takes it away.
            ImportedScene.objects.filter(scene=scene).update(made=True)
            return False
        scene.delete()
    return True


def _delete_character(writer: Writer, made: ImportedName) -> bool:
    campaign = writer.viewer.campaign
    with writer.transaction(), recording(campaign, writer.gm) as record:
        character = Character.objects.select_related("player").get(pk=made.character_id or 0)
        claimed = character.player and character.player.user_id
        if not claimed and not character.posts.exists():
            _drop_audiences(character)
        if claimed or has_history(character):
            ImportedName.objects.filter(character=character).update(made=True, seat=made.seat)
            return False
        delete_character(record, character)
        # A seat is never deleted, since the ledger names it.
        if campaign.members.reserved().filter(pk=made.seat_id or 0).update(removed_at=timezone.now()):
            campaign.invitations.filter(seat=made.seat_id).update(revoked_at=timezone.now())
    return True


def _drop_audiences(character: Character) -> None:
    """Those that name it and that only the import used. Any other means that it has been told a secret since."""
    campaign = character.campaign
    for audience in campaign.audiences.filter(characters__icontains=character.key):
        with suppress(RestrictedError), transaction.atomic():
            # Others may have met someone in one of the deleted secrets.
            for other in campaign.characters.filter(known_to=audience):
                rest = Readers(audience.readers.characters - {character.key}, audience.readers.members)
                other.known_to = Audience.of(campaign.pk, rest)
                other.save(update_fields=["known_to"])
            audience.delete()


def _forget(writer: Writer, character: Character) -> None:
    """A character whom the players met only in the import is a stranger again."""
    with writer.transaction():
        on_a_card = character.campaign.events.filter(kind=Event.Kind.TAG, card__icontains=character.key)
        if not character.posts.exists() and not on_a_card.exists():
            character.known, character.known_to = False, None
            character.save(update_fields=["known", "known_to"])
