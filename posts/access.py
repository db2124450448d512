"""Who may read and write scenes and posts. Whatever is forbidden looks the same as missing."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from characters import access as character_access
from characters.models import Offer, Status
from characters.roster import Roster
from core import reads
from core.fields import stored_fields
from posts.models import Card, Draft, Picture, Pin, Post, Scene, Voice


def scenes(viewer: Viewer) -> QuerySet[Scene]:
    return viewer.campaign.scenes.filter(Roster.of(viewer).readable_filter("audience"))


def scene_or_404(viewer: Viewer, key: str) -> Scene:
    scene = next(iter(reads.select(Scene, "campaign_id = %s AND key = %s", viewer.campaign.pk, key)), None)
    if scene is None or not Roster.of(viewer).can_read(scene.audience_id):
        raise Http404
    scene.campaign = viewer.campaign
    return scene


def refresh_scene(viewer: Viewer, scene: Scene) -> None:
    """Reload the scene in place. Raises Http404 if the viewer may no longer read it."""
    now = scene_or_404(viewer, scene.key)
    for field in stored_fields(Scene):
        setattr(scene, field.attname, getattr(now, field.attname))
    scene.campaign = viewer.campaign


def pin(viewer: Viewer, scene: Scene) -> Pin | None:
    return Pin.objects.filter(scene=scene).first() if Roster.of(viewer).can_read(scene.audience_id) else None


class _Part(NamedTuple):
    """A CastMember's columns."""

    since: int
    unseen: bool


def _parts(viewer: Viewer, scene: Scene) -> dict[int, _Part]:
    """For each character cast by name."""
    if ("parts", scene.pk) not in viewer.memo:
        preload_casts([(viewer, scene)])
    parts: dict[int, _Part] = viewer.memo["parts", scene.pk]
    return parts


def preload_casts(readings: Sequence[tuple[Viewer, Scene]]) -> None:
    """Read the casts of several scenes with one query."""
    parts = {scene.pk: viewer.memo.setdefault(("parts", scene.pk), {}) for viewer, scene in readings}
    sql = f"SELECT scene_id, character_id, since, unseen FROM posts_castmember WHERE scene_id IN {reads.listed(parts)}"
    for scene, character, *part in reads.values(f"{sql} ORDER BY id"):
        parts[scene][character] = _Part(*part)


def cast(viewer: Viewer, scene: Scene) -> list[str]:
    """The keys of the scene's characters, in order, known to this reader or not. The unseen are for the GM alone."""
    people = Roster.of(viewer).by_pk
    parts = [pk for pk, part in _parts(viewer, scene).items() if not part.unseen or viewer.reads_all]
    # A character that the rules took from her player stays in the cast until the GM hands her over.
    ours = (pk for pk, person in people.items() if not person.npc or person.player_id)
    party = [pk for pk in ours if scene.whole_party and pk not in parts]
    return [people[pk].key for pk in (*party, *parts) if pk in people and people[pk].status == Status.ACTIVE]


def unseen_cast(viewer: Viewer, scene: Scene) -> list[str]:
    """Those who lie in wait on the scene's map. It is for the engine, and never shown."""
    people = Roster.of(viewer).by_pk
    unseen = (people[pk] for pk, part in _parts(viewer, scene).items() if part.unseen and pk in people)
    return [person.key for person in unseen if person.status == Status.ACTIVE]


def reads_from(viewer: Viewer, scene: Scene) -> int:
    """The sequence from which this reader reads the scene. A latecomer to a private scene may miss its start."""
    roster = Roster.of(viewer)
    if not scene.private or roster.reads_all:
        return 0
    mine = {roster.people[key].pk for key in roster.me.characters}
    return min((part.since for pk, part in _parts(viewer, scene).items() if pk in mine), default=0)


def posts(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    """Every list of a scene's posts starts here."""
    roster = Roster.of(viewer)
    if not roster.can_read(scene.audience_id):
        return Post.objects.none()
    # Through the scene's manager, which hands each post its scene.
    visible, since = scene.posts.filter(roster.readable_filter("reach")), reads_from(viewer, scene)
    return visible.filter(sequence__gte=since) if since else visible


def posts_sql(viewer: Viewer, scene: Scene) -> str:
    """`posts` as a WHERE clause, for the hand-written reads that every page makes. It holds only whole numbers."""
    roster = Roster.of(viewer)
    if not roster.can_read(scene.audience_id):
        return "FALSE"
    visible, since = f"scene_id = {scene.pk} AND {roster.readable_sql('reach_id')}", reads_from(viewer, scene)
    return f"{visible} AND sequence >= {since}" if since else visible


def last_post(viewer: Viewer, scene: Scene, *, written: bool = False) -> Post | None:
    """The last post that this reader sees, with its text deferred. `written` skips lone cards."""
    where = f"{posts_sql(viewer, scene)} AND voice <> %s ORDER BY sequence DESC LIMIT 1"
    for post in reads.select(Post, where, Voice.NONE.value if written else "", without=("text", "html", "plain")):
        post.scene = scene
        return post
    return None


def post_or_404(viewer: Viewer, scene: Scene, key: str) -> Post:
    return get_object_or_404(posts(viewer, scene), key=key)


def cards(viewer: Viewer, scene: Scene) -> QuerySet[Card]:
    """The cards that this reader sees in the scene, without quoted ones. Includes their own blind rolls."""
    roster = Roster.of(viewer)
    if not roster.can_read(scene.audience_id):
        return Card.objects.none()
    visible = Card.objects.filter(roster.readable_filter("event__audience"), post__scene=scene, quoted=False)
    since = reads_from(viewer, scene)
    return (visible.filter(post__sequence__gte=since) if since else visible).select_related("event")


def card_or_404(viewer: Viewer, scene: Scene, event_key: str) -> Card:
    return get_object_or_404(cards(viewer, scene), event__campaign=viewer.campaign, event__key=event_key)


def can_post(viewer: Viewer, scene: Scene) -> bool:
    if scene.closed or not Roster.of(viewer).can_read(scene.audience_id):
        return False
    # Spectators may chat, out of character.
    return campaign_access.can_write(viewer) or (scene.out_of_character and bool(viewer.role) and not viewer.read_only)


def speakers(viewer: Viewer, scene: Scene) -> list[str]:
    """The characters that this reader may write as. A non-player character joins the cast by speaking."""
    if scene.out_of_character:
        return []
    npcs = [key for key, person in Roster.of(viewer).people.items() if person.npc and viewer.is_gm]
    return [key for key in dict.fromkeys([*cast(viewer, scene), *npcs]) if character_access.can_speak_as(viewer, key)]


def voices(viewer: Viewer, scene: Scene) -> list[str]:
    """Whom this reader may write as: the narrator, characters or themselves. The default comes first."""
    narrator = [Voice.NARRATOR.value] if viewer.is_gm and not scene.out_of_character else []
    return [*narrator, *speakers(viewer, scene), Voice.ONESELF.value]


def is_author(viewer: Viewer, post: Post) -> bool:
    return viewer.role is not None and viewer.member is not None and post.author_id == viewer.member.pk


def draft(viewer: Viewer, scene: Scene) -> Draft | None:
    """The reader's own draft. A GM who is viewing as a player does not get the player's."""
    if not (viewer.member and viewer.role) or viewer.read_only or not Roster.of(viewer).can_read(scene.audience_id):
        return None
    return next(iter(reads.select(Draft, "scene_id = %s AND author_id = %s", scene.pk, viewer.member.pk)), None)


def post_with_draft_key(viewer: Viewer, scene: Scene, draft_key: str) -> Post | None:
    """The post that this reader has already published with that one-use key, if any."""
    if not (viewer.member and viewer.role):
        return None
    where = "scene_id = %s AND author_id = %s AND draft_key = %s"
    return next(iter(reads.select(Post, where, scene.pk, viewer.member.pk, draft_key)), None)


def picture_or_404(viewer: Viewer, key: str) -> Picture:
    picture = get_object_or_404(viewer.campaign.pictures, key=key)
    if viewer.is_gm or (viewer.role and viewer.member and picture.uploader_id == viewer.member.pk):
        return picture
    roster = Roster.of(viewer)
    for post in picture.posts.select_related("scene"):
        pieces = [(post.audience_id, post.html), *post.passages.values_list("audience", "html")]
        shown = any(roster.can_read(audience) and f'/pictures/{key}/"' in html for audience, html in pieces)
        if shown and posts(viewer, post.scene).filter(pk=post.pk).exists():
            return picture
    raise Http404


def can_read_source(viewer: Viewer, post: Post) -> bool:
    """The text as typed, now and before each edit, holds all of the post's secrets."""
    return post.voice != Voice.NONE and (viewer.is_gm or is_author(viewer, post))


def can_delete(viewer: Viewer, scene: Scene, post: Post) -> bool:
    if post.deleted or not can_read_source(viewer, post):
        return False
    return campaign_access.can_manage(viewer) or (can_post(viewer, scene) and _still_has_voice(viewer, post))


def _still_has_voice(viewer: Viewer, post: Post) -> bool:
    """A GM who has become a player is no longer the narrator, and a character may have changed hands."""
    if viewer.is_gm or post.character_id is None:
        return viewer.is_gm or post.voice == Voice.ONESELF
    roster = Roster.of(viewer)
    person = roster.by_pk[post.character_id]
    return person.player_id == post.author_id or person.key in roster.borrowed


def can_edit(viewer: Viewer, scene: Scene, post: Post) -> bool:
    """The GM may take a post down, but not put words in another's mouth."""
    return is_author(viewer, post) and can_delete(viewer, scene, post)


# Built once, since the subquery takes longer to build than to run.
_IN_A_DELETED_POST = Exists(Card.objects.filter(event=OuterRef("event"), quoted=False, post__deleted=True))
_VALID_OFFERS = Offer.objects.filter(Q(open=False) | Q(to=None) | ~_IN_A_DELETED_POST)


def valid_offers() -> QuerySet[Offer]:
    """Deleting a post cancels its open requests. Offers to the GM stay, or a player could delete them away."""
    return _VALID_OFFERS.all()


def offers(viewer: Viewer, scene: Scene) -> QuerySet[Offer]:
    """The offers made in this scene. The GM also gets those caused by editing a sheet, which have no scene."""
    here = Q(Exists(cards(viewer, scene).filter(event=OuterRef("event"))))
    theirs = here | Q(event__kind=Event.Kind.EDIT) if viewer.is_gm else here & Q(to__isnull=False)
    standing = valid_offers().filter(event__campaign=viewer.campaign, event__voided_by=None)
    return standing.filter(theirs).select_related("event")


def offer_or_404(viewer: Viewer, scene: Scene, key: str) -> Offer:
    return get_object_or_404(offers(viewer, scene), key=key)


def is_asked(viewer: Viewer, offer: Offer) -> bool:
    """Whether this reader may answer the offer. The GM may roll for anyone."""
    roster = Roster.of(viewer)
    return viewer.is_gm or (offer.to_id is not None and roster.moves(roster.by_pk[offer.to_id].key))


def can_take(viewer: Viewer, scene: Scene, offer: Offer) -> bool:
    return can_post(viewer, scene) and is_asked(viewer, offer) and offers(viewer, scene).filter(pk=offer.pk).exists()
