from contextlib import nullcontext, suppress

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.roster import Roster
from posts import access, markup
from posts.actions import moving_cards, storing
from posts.actions.drafts import finish_draft, spending_draft
from posts.actions.pictures import note_pictures
from posts.actions.steps import PlayedTag, save_steps
from posts.actions.transaction import scene_transaction
from posts.actions.turns import take_turn_by_posting
from posts.cards.references import referred_cards
from posts.models import Card, Passage, Post, Scene, Voice
from posts.waiting import updating
from posts.writing.addressing import BODY, ReadersBySlot
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import Parsed, Plan, parse_post, plan_post, vocabulary
from rules.dice import Dice
from rules.play import play
from rules.refusals import refusal

# Up to so many, loading the scene twice would cost more than reading them under the lock.
FEW_TAGS = 5
FEW_CHARACTERS = 12


def publish(
    viewer: Viewer,
    scene: Scene,
    writing: Writing,
    *,
    dice: Dice,
    from_draft: bool = False,
    parsed: Parsed | None = None,
) -> Post:
    """Refuse, or roll and store the post with all its effects. Raises PostRefused.

    `from_draft` also clears its author's draft, or raises DraftConflict if that has words which they have not seen.
    A caller that takes the lock first passes the text `parsed`.
    """
    parsed = parsed or _prepare(viewer, scene, writing)
    trial = _try_early(viewer, scene, writing, parsed)
    with scene_transaction(viewer, scene) as record:
        # Asked under the lock, or a double click would roll twice.
        if sent := access.post_with_draft_key(viewer, scene, writing.key):
            if sent.digest != writing.digest:
                raise PostRefused([refusal("post.key_spent")])
            if from_draft:
                finish_draft(viewer, scene, writing)
            return sent
        plan = plan_post(viewer, scene, writing, parsed, trial)
        if plan.mistakes or (plan.doubts and not writing.confirmed):
            raise PostRefused(plan.mistakes, () if plan.mistakes else plan.doubts)
        with spending_draft(viewer, scene, writing) if from_draft else nullcontext():
            return _store(record, plan, *_play(record, plan, dice))


def _prepare(viewer: Viewer, scene: Scene, writing: Writing) -> Parsed:
    """Parse and render before taking the lock, so that nobody waits for it. `render` caches its result."""
    parsed = parse_post(viewer, writing)
    if isinstance(parsed, markup.ParsedPost):
        parsed.render_references(with_cards=referred_cards(viewer, scene, parsed))
    return parsed


def _try_early(viewer: Viewer, scene: Scene, writing: Writing, parsed: Parsed) -> Plan | None:
    """Slow tags are read and tried dry before the lock. It decides nothing: the post is planned again under it."""
    if isinstance(parsed, markup.ParsedPost) and _may_be_slow(viewer, scene, parsed):
        # With no lock, it may meet a character that another request is just adding or deleting.
        with suppress(KeyError):
            return plan_post(viewer, scene, writing, parsed)
    return None


def _may_be_slow(viewer: Viewer, scene: Scene, parsed: markup.ParsedPost) -> bool:
    if len(parsed.tags) > FEW_TAGS:
        return True
    found = (vocabulary(viewer.campaign.system).find(tag.text) for tag in parsed.tags)
    verbs = [match[0] for match in found if match]
    ends_round = any(verb.ends_round for verb in verbs)
    # The end of a round carries out every declared move. The ways that a dry run finds are remembered.
    if ends_round and scene.has_had_map:
        return True
    # An entry runs its tags for each target or bearer.
    runs_entries = viewer.campaign.uses_rulebook and (ends_round or any(verb.runs_entry for verb in verbs))
    return runs_entries and len(access.cast(viewer, scene)) > FEW_CHARACTERS


def _play(record: Recording, plan: Plan, dice: Dice) -> tuple[ReadersBySlot, dict[str, Event]]:
    """Roll for real. Only then is it known who reads a [percibir], and so who sees the tags inside it."""
    assert plan.written
    played = [run.low for run in plan.runs.values()]
    if plan.world and not all(run.certain for run in plan.runs.values()):
        played = play(plan.world, list(plan.commands.values()), dice)
    steps = dict(zip(plan.commands, played, strict=True))
    noticed = {move.slot: frozenset(step.result.readers) for move, step in steps.items() if move.notice}
    places = plan.addresser.places(plan.to, plan.written.passages, plan.named | noticed)
    tags = [PlayedTag(step, move.text.replace("\0", ""), places[move.passage]) for move, step in steps.items()]
    slots = [storing.notice_slot(move.slot) if move.notice else move.slot for move in steps]
    return places, dict(zip(slots, save_steps(record, plan.viewer, plan.scene, tags), strict=True))


def _store(record: Recording, plan: Plan, places: ReadersBySlot, events: dict[str, Event]) -> Post:
    viewer, scene, writing, written = plan.viewer, plan.scene, plan.writing, plan.written
    assert written
    referred = referred_cards(viewer, scene, written)
    moved = moving_cards.cards_to_move(viewer, scene, written, referred, places)
    quoted = {slot: card for slot, card in referred.items() if slot not in moved}
    rendered = written.render_references(with_cards=referred)
    passages = storing.passage_rows(viewer, written, rendered, places)
    speaker = Roster.of(viewer).people[writing.speaker] if writing.speaker else None
    post = Post(
        voice=Voice.CHARACTER if speaker else writing.voice,
        character_id=speaker.pk if speaker else None,
        audience=Audience.of(viewer.campaign.pk, places[BODY]),
        text=writing.text.replace("\0", ""),
        html=rendered.body.html,
        plain=rendered.body.plain,
        draft_key=writing.key,
        digest=writing.digest,
    )
    moving_cards.add_placeholders(moved, [post, *passages])
    reach = storing.reach_of(
        rendered.body.has_content, passages, places, [*events.values(), *moving_cards.events_of(moved)]
    )
    storing.place_in_scene(record, scene, post, reach + storing.quoted_reach(written, quoted, places))
    for passage in passages:
        passage.post = post
    Passage.objects.bulk_create(passages)
    Card.objects.bulk_create(
        [Card(post=post, event=event, slot=slot) for slot, event in events.items()]
        + [Card(post=post, event=card.event, slot=slot, quoted=True) for slot, card in quoted.items()]
    )
    moving_cards.move_in(moved, post)
    note_pictures(post)
    updating.note_post(record, viewer, post, writing.next)
    if speaker:
        storing.add_speaker_to_cast(viewer, scene, speaker.key, post.reach.readers if post.reach else None)
    take_turn_by_posting(record, plan, post)
    return post
