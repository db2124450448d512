"""Rolling one tag of a draft before its prose is written."""

import re
from dataclasses import dataclass, replace

from campaigns.access import Viewer
from campaigns.audiences import readers_of
from campaigns.ids import KEY_LENGTH
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from characters.roster import Roster
from posts import access, markup
from posts.actions import storing
from posts.actions.drafts import change_draft
from posts.actions.steps import save_step
from posts.actions.transaction import scene_transaction
from posts.cards.display import display_of
from posts.models import Scene
from posts.wording import Wording, as_text
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import Move, Plan, plan_post
from rules.dice import Dice
from rules.play import dry_run, play
from rules.refusals import Refusal, refusal
from rules.text import digest_of

DESCRIPTION_LENGTH = 60
# What could end a reference early, or be read as markup around it.
_UNSAFE = re.compile(r"[\[\]`|\\]")


@dataclass(frozen=True)
class Pick:
    """Identifies a tag in a draft. `at` may be slightly off, if the author typed on after the button was drawn."""

    at: int
    # If blank, the tag is the one exactly at `at`.
    text: str = ""


def roll_key(writing: Writing, pick: Pick) -> str:
    """A one-use key that is the same when a form is sent twice, from one device or from two."""
    named = (writing.key, (writing.follows or ())[:1], writing.digest, pick)
    return digest_of(repr(named), KEY_LENGTH)


def roll_first(viewer: Viewer, scene: Scene, writing: Writing, pick: Pick, key: str, *, dice: Dice) -> Writing:
    """Roll one tag as a lone card, and replace it in the saved draft with a reference. Raises PostRefused."""
    with scene_transaction(viewer, scene) as record:
        # Asked under the lock, or a double tap would roll twice.
        if access.post_with_draft_key(viewer, scene, key):
            return change_draft(viewer, scene, lambda draft: draft)
        plan = plan_post(viewer, scene, writing)
        move = _ready(plan, pick)
        event = _roll(record, plan, move, key, dice)
        start, end = move.span
        text = f"{writing.text[:start]}{reference_to(viewer, event)}{writing.text[end:]}"
        # If another tab has just saved something else, the card still stands, and no text is lost.
        return change_draft(
            viewer, scene, lambda draft: replace(draft, text=text) if draft.text == writing.text else draft
        )


def rollable(plan: Plan) -> list[markup.Tag]:
    """The tags that could be rolled as things stand, without those before them."""
    if plan.mistakes or not plan.written or not plan.world:
        return []
    commands = {move.slot: command for move, command in plan.commands.items() if not plan.follows_newcomers(move)}
    tags = [tag for tag in plan.written.tags if tag.slot in commands and not _must_wait(plan.written, tag.passage)]
    known = plan.known_world
    return [tag for tag in tags if not dry_run(known, [commands[tag.slot]])[0].refusal]


def reference_to(viewer: Viewer, event: Event) -> str:
    """The `[#key …]` text for a draft. It names the roll and not its result, which an aspect may yet change."""
    display = display_of(event.result, Wording(Roster.of(viewer)), blind=event.blind)
    words = _UNSAFE.sub("", f"{as_text(display.title)}: {display.label}" if display.label else as_text(display.title))
    return f"[#{event.key} {' '.join(words.split())[:DESCRIPTION_LENGTH].rstrip()}]"


def _ready(plan: Plan, pick: Pick) -> Move:
    # What the rules say of other tags, such as one left from a refused try, is no concern of this roll.
    others = {move.span for move, run in plan.runs.items() if run.refusal}
    if (mistakes := [one for one in plan.mistakes if one.span not in others]) or not plan.written:
        raise PostRefused(mistakes)
    moves = [move for move in plan.commands if not move.notice and _is_picked(move, pick)]
    if not moves or not plan.world:
        raise PostRefused([refusal("first.no_tag")])
    move = min(moves, key=lambda move: abs(move.span[0] - pick.at))
    if _must_wait(plan.written, move.passage):
        raise PostRefused([Refusal("first.in_notice", span=move.span)])
    if plan.follows_newcomers(move):
        raise PostRefused([Refusal("first.after_spawn", span=move.span)])
    [run] = dry_run(plan.known_world, [plan.commands[move]])
    if reason := run.refusal:
        raise PostRefused([replace(reason, span=move.span)])
    doubt = run.doubt or next((one for one in plan.doubts if one.span == move.span), None)
    if doubt and not plan.writing.confirmed:
        raise PostRefused(doubts=[replace(doubt, span=move.span)])
    return move


def _is_picked(move: Move, pick: Pick) -> bool:
    return move.text.split() == pick.text.split() if pick.text else move.span[0] <= pick.at < move.span[1]


def _must_wait(written: markup.ParsedPost, slot: str | None) -> bool:
    """Who sees a tag in a [percibir] is not known yet, and a lone card would list who knows an [idioma]."""
    return bool(written.kinds_around(slot) - {"private"})


def _roll(record: Recording, plan: Plan, move: Move, key: str, dice: Dice) -> Event:
    assert plan.world
    assert plan.written
    [step] = play(plan.world, [plan.commands[move]], dice)
    place = plan.addresser.places(plan.to, plan.written.passages, plan.named)[move.passage]
    event = save_step(record, plan.viewer, plan.scene, step, text=move.text.replace("\0", ""), place=place)
    post = storing.post_lone_cards(record, plan.scene, [event])
    post.draft_key = key
    post.save(update_fields=["draft_key"])
    if speaker := plan.writing.speaker:
        storing.add_speaker_to_cast(plan.viewer, plan.scene, speaker, readers_of(event.audience))
    return event
