"""In a game with no rules, writing is how a character takes a turn."""

from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from characters.adapter import adapter_for
from posts import worlds
from posts.models import Post
from posts.waiting import updating
from posts.writing.plan import Plan
from rules.common.turns import take_action, yet_to_act

# A post that joins a fight or moves it on is not a turn in it.
_ABOUT_THE_FIGHT = {"initiative", "fight", "round"}


def take_turn_by_posting(record: Recording, plan: Plan, post: Post) -> None:
    """A secret post takes none, since the tracker would tell everyone of it."""
    viewer, speaker = plan.viewer, plan.writing.speaker
    if not speaker or post.reach_id or not adapter_for(viewer.campaign).system_of(viewer.campaign).posting_acts:
        return
    if any(command.verb.key in _ABOUT_THE_FIGHT for command in plan.commands.values()):
        return
    world = worlds.load_world(viewer, plan.scene)
    if yet_to_act(world, speaker):
        after = take_action(world, speaker)
        with record.event(Event.Kind.EDIT) as event:
            worlds.store_world(viewer, plan.scene, event, world, after)
        updating.note_play(record, viewer, plan.scene, world, after)
