"""Storing a post's text, passages and cards, whether it is new or edited."""

from collections.abc import Iterable, Sequence

from campaigns.access import Viewer
from campaigns.audiences import Readers, readers_of, union_of
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.roster import Roster
from posts import access, markup
from posts.actions.steps import intersection_of, introduce_npcs
from posts.models import Card, CastMember, Passage, Post, Scene, Voice
from posts.models.scenes import page_of
from posts.waiting import updating
from posts.writing.addressing import BODY, ReadersBySlot
from rules.tags.editions import EDITION


def notice_slot(passage_slot: str) -> str:
    return f"n{passage_slot}"


def passage_rows(
    viewer: Viewer, written: markup.ParsedPost, rendered: markup.Rendered, places: ReadersBySlot
) -> list[Passage]:
    rows = []
    for passage in written.passages:
        piece = rendered.passages[passage.slot]
        # The GM finds the blind rolls inside the passage that they decided.
        rolls = markup.placeholder(notice_slot(passage.slot)) if passage.kind == "notice" else ""
        rows.append(
            Passage(
                slot=passage.slot,
                parent=passage.parent or "",
                kind=passage.kind,
                argument=passage.argument.replace("\0", ""),
                audience=Audience.of(viewer.campaign.pk, places[passage.slot]),
                html=piece.html + rolls,
                plain=piece.plain,
                inline=piece.inline,
                has_content=piece.has_content,
            )
        )
    return rows


def quoted_reach(written: markup.ParsedPost, quoted: dict[str, Card], places: ReadersBySlot) -> list[Readers | None]:
    references = (reference for reference in written.references if reference.slot in quoted)
    return [intersection_of(readers_of(quoted[ref.slot].event.audience), places[ref.passage]) for ref in references]


def reach_of(
    has_prose: bool, passages: Sequence[Passage], places: ReadersBySlot, events: Iterable[Event]
) -> list[Readers | None]:
    """The audience of each thing in a post. Everyone around hears that something was said in another language."""
    around = (places[row.parent or BODY] for row in passages if row.kind == Passage.Kind.LANGUAGE)
    return [
        *([places[BODY]] if has_prose else []),
        *(places[row.slot] for row in passages if row.has_content),
        *around,
        *(readers_of(event.audience) for event in events),
    ]


def place_in_scene(record: Recording, scene: Scene, post: Post, reach: Iterable[Readers | None]) -> None:
    """Give a new post its place at the end of the scene, and save it."""
    assert record.by
    readers = union_of([Readers(members=frozenset({record.by.key})), *reach])
    if readers is None and post.voice != Voice.NONE:
        scene.numbered = post.number = scene.numbered + 1
        scene.save(update_fields=["numbered"])
    post.scene, post.author, post.sequence, post.page = scene, record.by, record.sequence, page_of(scene.numbered)
    post.reach, post.edition = Audience.of(scene.campaign_id, readers), EDITION
    post.save()
    updating.changes_in(record, scene).latest = post


def add_speaker_to_cast(viewer: Viewer, scene: Scene, speaker: str, readers: Readers | None) -> None:
    """A character joins the cast by speaking, and comes to be known by those who read it."""
    person = Roster.of(viewer).people[speaker]
    # Everyone who knows it would see it in the cast, so a whisper from someone known casts nobody.
    stranger = not (person.known or person.known_to_id or person.player_id)
    if speaker not in access.cast(viewer, scene) and (readers is None or stranger):
        CastMember.objects.create(scene=scene, character_id=person.pk)
    introduce_npcs(viewer, scene, [speaker], readers)


def post_lone_cards(record: Recording, scene: Scene, events: Sequence[Event]) -> Post:
    """Show cards in the scene with no prose around them. Their post has no number, so they can move later."""
    post = Post(voice=Voice.NONE)
    place_in_scene(record, scene, post, [readers_of(event.audience) for event in events])
    Card.objects.bulk_create(Card(post=post, event=event) for event in events)
    return post
