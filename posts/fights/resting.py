"""What the GM is told before letting the party rest until healed."""

from dataclasses import dataclass, replace

from campaigns.access import Viewer
from characters.roster import Roster
from characters.rulings import rulings_for
from posts import worlds
from posts.models import Scene
from posts.wording import Wording
from rules.common.resting import next_stretch
from rules.tags.names import Names
from rules.tags.reading import read_tag


@dataclass(frozen=True)
class RestPreview:
    # Those whom rest would heal: the key, the name, and whether they are ticked.
    patients: list[tuple[str, str, bool]]
    prognosis: list[str]
    danger: str


def rest_preview(viewer: Viewer, scene: Scene) -> RestPreview:
    roster, world = Roster.of(viewer), worlds.load_world(viewer, scene)
    wording, needed = Wording(roster), rulings_for(viewer.campaign).rest_needed
    hurt = [one for one in world.living if one.id not in world.fighting_elsewhere and needed(world, one.id)]
    only_npcs = all(one.npc for one in hurt)
    time = read_tag("tiempo 1 día", Names(world, roster.author))
    time = replace(time, subject=max(1, next_stretch(world, [one.id for one in hurt], needed)))
    verb = time.verb
    danger = (verb.doubt and verb.doubt(world, time)) or (verb.warning and verb.warning(world, time))
    return RestPreview(
        [(one.id, one.name, only_npcs or not one.npc) for one in hurt],
        [wording.note(note) for note in (verb.advice(world) if verb.advice else ()) if wording.shows(note)],
        wording.refusal(danger) if danger else "",
    )
