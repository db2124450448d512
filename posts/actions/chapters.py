"""The GM's chapters. Whatever happens, a chapter's scenes stay next to each other."""

from collections.abc import Collection, Iterable

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from campaigns.models import Campaign
from posts.markup.inert import parse_inert
from posts.models import Chapter, Scene
from rules.refusals import refused


def save_chapter(viewer: Viewer, chapter: Chapter, title: str, recap: str, scenes: Collection[Scene]) -> None:
    """Raises Refused."""
    member = campaign_access.require_gm(viewer)
    written = parse_inert(recap)
    if written.passages:
        raise refused("recap.secret")
    html = written.render_references().body.html
    with recording(viewer.campaign, member):
        chapter.title, chapter.recap, chapter.recap_html = title, recap, html
        chapter.save()
        chapter.scenes.update(chapter=None)
        viewer.campaign.scenes.filter(pk__in=[scene.pk for scene in scenes]).update(chapter=chapter)
        renumber(scene_groups(viewer.campaign))
    viewer.memo.clear()


def delete_chapter(viewer: Viewer, chapter: Chapter) -> None:
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        chapter.delete()
    viewer.memo.clear()


def put_in_chapter(viewer: Viewer, scene: Scene, chapter: Chapter | None) -> None:
    """Move the scene to the end of the chapter."""
    member = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, member):
        if not viewer.campaign.scenes.filter(pk=scene.pk).exclude(chapter=chapter).update(chapter=chapter):
            return
        renumber(scene_groups(viewer.campaign, newcomer=scene))
    viewer.memo.clear()


def scene_groups(campaign: Campaign, newcomer: Scene | None = None) -> list[list[Scene]]:
    """The scenes in order, in groups: one for each chapter, placed at its first scene, and one for each other scene."""
    scenes = list(campaign.scenes.filter(out_of_character=False))
    chapters = [scene.chapter_id for scene in scenes if scene.chapter_id]
    scenes.sort(key=lambda scene: scene == newcomer and chapters.count(scene.chapter_id or 0) > 1)
    grouped: dict[tuple[str, int], list[Scene]] = {}
    for scene in scenes:
        grouped.setdefault(("chapter", scene.chapter_id) if scene.chapter_id else ("scene", scene.pk), []).append(scene)
    return list(grouped.values())


def renumber(story: Iterable[list[Scene]]) -> None:
    scenes = [scene for run in story for scene in run]
    for position, scene in enumerate(scenes, 1):
        scene.position = position
    Scene.objects.bulk_update(scenes, ["position"])
