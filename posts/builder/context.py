"""What every form of the roll builder needs: the author, the world and the wording."""

from dataclasses import dataclass
from typing import Any

from campaigns.access import Viewer
from characters.belongings.access import as_seen_by
from characters.roster import Roster
from posts import access, worlds
from posts.models import Scene
from posts.wording import Wording
from posts.worlds.looks import as_last_seen_by
from rules.bearing import known_beings
from rules.system import System
from rules.tags.names import Named, Names
from rules.tags.verbs import Verb


@dataclass(frozen=True)
class BuilderContext:
    wording: Wording
    # Its actor is the character that the post is written as, if any.
    names: Names[Any]

    @classmethod
    def of(cls, viewer: Viewer, scene: Scene, voice: str) -> "BuilderContext":
        roster = Roster.of(viewer)
        speaker = voice if voice in access.speakers(viewer, scene) else None
        real = worlds.load_world(viewer, scene, joining=[speaker] if speaker else [])
        world = as_seen_by(as_last_seen_by(real, roster, real.characters), roster)
        return cls(Wording(roster), Names(worlds.with_past(world, viewer, scene), roster.author, speaker))

    @property
    def language(self) -> str:
        return self.wording.language

    @property
    def verbs(self) -> list[Verb]:
        system = System.of(self.names.world)
        listed = (verb for verb in system.verbs if verb.key not in system.unlisted)
        beings = known_beings(self.names.world, self.names.author)
        listed = (verb for verb in listed if verb.is_offered(beings))
        usable = (verb for verb in listed if self.names.world.board or not verb.needs_map)
        return [verb for verb in usable if self.names.author.gm or not verb.gm_only]

    @property
    def buildable(self) -> list[Verb]:
        """The verbs, and for the GM also `notice`, which is written as a passage and not as a tag."""
        system = System.of(self.names.world)
        notices = self.names.author.gm and system.notice.key not in system.unlisted
        return [*self.verbs, system.notice] if notices else self.verbs

    def verb(self, key: str) -> Verb | None:
        return next((verb for verb in self.buildable if verb.key == key), None)

    @property
    def actors(self) -> list[Named]:
        """The characters that this author may act as. Non-player characters come first."""
        mine = [named for named in self.names.cast if self.names.author.controls(named.id)]
        return sorted(mine, key=lambda named: not self.names.world[named.id].npc)

    def actor(self, wanted: str = "") -> str | None:
        """The character who acts: `wanted` if allowed, else the post's speaker, else a player's own character."""
        ids = [named.id for named in self.actors]
        if wanted in ids:
            return wanted
        return self.names.actor_id or (ids[0] if ids and not self.names.author.gm else None)
