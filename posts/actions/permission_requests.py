"""A refused player asks the GM to let a tag through."""

from campaigns.access import Viewer
from characters.models import Offer
from posts import access
from posts.actions.steps import save_step
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Post, Scene
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import plan_post
from rules.common.permission_requests import can_ask_permission, permission_request
from rules.refusals import refusal


def ask_permission(viewer: Viewer, scene: Scene, writing: Writing, at: int) -> Post:
    """Ask the GM to allow the tag that starts at index `at`. The request has the tag's readers. Raises PostRefused."""
    with scene_transaction(viewer, scene) as record:
        plan = plan_post(viewer, scene, writing)
        move = next((move for move, run in plan.runs.items() if move.span[0] == at and can_ask_permission(run)), None)
        if not move or not plan.written:
            raise PostRefused([refusal("plea.needless")])
        step = permission_request(plan.runs[move])
        cards = access.cards(viewer, scene).filter(event__by=record.by, event__voided_by=None)
        waiting = Offer.objects.filter(open=True, tag=step.result.offers[0].tag)
        if card := cards.filter(event__offers__in=waiting).first():
            return card.post  # a double click
        place = plan.addresser.places(plan.to, plan.written.passages, plan.named)[move.passage]
        event = save_step(record, viewer, scene, step, text=move.text.replace("\0", ""), place=place)
        return post_lone_cards(record, scene, [event])
