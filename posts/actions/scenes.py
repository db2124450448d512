"""The GM's scenes: starting, casting, ordering, closing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.audiences import Readers
from campaigns.ledger.recording import recording
from campaigns.models import Audience, Campaign
from characters.roster import Roster
from posts import access
from posts.actions import chapters
from posts.actions.transaction import scene_transaction
from posts.models import CastMember, Fight, Fighter, Post, Scene
from posts.waiting import updating


@dataclass(frozen=True)
class Casting:
    # The characters' keys, in order.
    characters: Sequence[str] = ()
    whole_party: bool = True
    private: bool = False
    # Whoever joins a private scene now also reads what came before.
    from_the_start: bool = False
    flashback: bool = False


def create_out_of_character_scene(campaign: Campaign, **sent: Any) -> Scene:
    """Every campaign starts with its out-of-character thread."""
    return Scene.objects.create(campaign=campaign, out_of_character=True, whole_party=False)


def start_scene(viewer: Viewer, title: str, summary: str = "", casting: Casting | None = None) -> Scene:
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        viewer.memo.clear()
        last = viewer.campaign.scenes.aggregate(last=Max("position"))["last"] or 0
        scene = Scene.objects.create(campaign=viewer.campaign, title=title, summary=summary, position=last + 1)
        _cast(viewer, scene, casting or Casting(), since=0, readers_so_far=())
    viewer.memo.clear()
    return scene


def change_scene(viewer: Viewer, scene: Scene, title: str, summary: str, casting: Casting) -> None:
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        scene.title, scene.summary = title, summary
        scene.save(update_fields=["title", "summary"])
        since = record.sequence if scene.private and not casting.from_the_start else 0
        _cast(viewer, scene, casting, since, access.cast(viewer, scene))
        updating.changes_in(record, scene).recheck = True


def _cast(viewer: Viewer, scene: Scene, casting: Casting, since: int, readers_so_far: Collection[str]) -> None:
    people = Roster.of(viewer).people
    if casting.flashback and Fight.objects.filter(scene=scene).exists():
        raise TableError(_("A fight is running in this scene. End it before making the scene a flashback."))
    scene.flashback = casting.flashback
    scene.whole_party = casting.whole_party and not casting.private
    wanted = [people[key] for key in casting.characters if people[key].npc or not scene.whole_party]
    staying = [
        person.pk
        for person in (*wanted, *people.values())
        if person in wanted or (scene.whole_party and not person.npc)
    ]
    if fighter := Fighter.objects.filter(fight__scene=scene).exclude(character__in=staying).first():
        raise TableError(
            _("%(name)s is in this scene's fight. Take them out of it first.") % {"name": fighter.character}
        )
    # Retired characters are not on the form, and keep their place so that their players keep the story.
    scene.cast.filter(character__status="active").exclude(character__in=[person.pk for person in wanted]).delete()
    for person in wanted:
        defaults = {"since": 0 if person.key in readers_so_far else since}
        CastMember.objects.get_or_create(scene=scene, character_id=person.pk, defaults=defaults)
    if casting.from_the_start or not casting.private:
        scene.cast.update(since=0)
    readers = Readers(frozenset(scene.cast.values_list("character__key", flat=True))) if casting.private else None
    scene.audience = Audience.of(viewer.campaign.pk, readers)
    scene.save(update_fields=["whole_party", "audience", "flashback"])


def set_closed(viewer: Viewer, scene: Scene, closed: bool) -> None:
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        # The fighters of a closed scene would be stuck, unable to join any other fight.
        if closed and Fight.objects.filter(scene=scene).exists():
            raise TableError(_("A fight is running in this scene. End it before closing the scene."))
        scene.closed = closed
        scene.save(update_fields=["closed"])
        updating.changes_in(record, scene).recheck = True


def move_scene(viewer: Viewer, scene: Scene, places: int) -> None:
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene):
        story = chapters.scene_groups(viewer.campaign)
        for run in [run for run in story if scene in run]:
            # Past its chapter's edge, it takes the chapter along.
            if 0 <= run.index(scene) + places < len(run):
                run.insert(run.index(scene) + places, run.pop(run.index(scene)))
            else:
                story.insert(max(story.index(run) + places, 0), story.pop(story.index(run)))
        chapters.renumber(story)


def backdate(viewer: Viewer, scene: Scene, began: datetime) -> None:
    """A scene that was played elsewhere goes before the first one that began after it."""
    campaign = viewer.campaign
    with recording(campaign, campaign_access.require_gm(viewer)):
        campaign.scenes.filter(pk=scene.pk).update(created_at=began)
        opening = Subquery(Post.objects.filter(scene=OuterRef("pk")).values("created_at")[:1])
        later = set(campaign.scenes.alias(began=Coalesce(opening, "created_at")).filter(began__gt=began))
        story = [run for run in chapters.scene_groups(campaign) if scene not in run]
        story.insert(next((at for at, run in enumerate(story) if later.issuperset(run)), len(story)), [scene])
        chapters.renumber(story)
