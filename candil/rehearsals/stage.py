"""A campaign set up from a cast written in TOML. Rehearsals, the demo and the tests all play on one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from accounts.models import User
from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from campaigns.ledger.recording import recording
from campaigns.models import Campaign, Member, Role
from characters.casting import create_from_cast
from characters.models import Character, PlayerNotes, Status
from characters.rehearsal import CastError
from posts.actions.publish import publish
from posts.actions.scenes import Casting, start_scene
from posts.models import Post, Scene, Voice
from posts.rulebook.actions import bring
from posts.rulebook.checking import Mistaken, worded
from posts.writing.draft import Writing
from rulebook.packs import packs_for
from rulebook.plans import overlaid
from rulebook.sections import sections_of
from rules.book import BadBook, read_book
from rules.dice import Dice
from rules.systems import SYSTEMS

GM = "GM"


def someone() -> User:
    return User.objects.create_user(new_key(), language="es")


@dataclass
class Stage:
    campaign: Campaign
    gm: Member
    characters: dict[str, Character] = field(default_factory=dict)

    @classmethod
    def set(
        cls, gm: User, system: str, options: Mapping[str, Any], name: str = "Ensayo", description: str = ""
    ) -> "Stage":
        if system not in SYSTEMS:
            raise CastError(f"unknown system {system!r}; there are {', '.join(SYSTEMS)}")
        switches = {switch.key: switch for switch in SYSTEMS[system].switches}
        for key, value in options.items():
            if key not in switches:
                raise CastError(f"unknown option {key!r}; there are {', '.join(switches)}")
            if not switches[key].accepts(value):
                raise CastError(f"option {key!r} cannot be {value!r}")
        campaign = campaign_actions.start_campaign(gm, name=name, system=system, description=description)
        campaign.options = dict(options)
        campaign.save(update_fields=["options"])
        return cls(campaign, campaign.members.get())

    def write_book(self, tables: Mapping[str, Any], packs: Sequence[str] = ()) -> None:
        """`tables` are those of a rulebook file, and win over the packs."""
        shipped = packs_for(self.campaign.system)
        if unknown := [key for key in packs if not isinstance(key, str) or key not in shipped]:
            raise CastError(f"unknown pack {unknown[0]!r}; there are {', '.join(shipped)}")
        try:
            own = read_book(tables, sections_of(self.campaign).keys)
            bring(self.viewer(GM), overlaid([*(shipped[key].book for key in packs), own]))
        except BadBook as error:
            raise CastError(str(Mistaken(worded(self.viewer(GM), error.mistakes)))) from None
        except Mistaken as error:
            raise CastError(str(error)) from None

    def seat(self, user: User, role: str = Role.PLAYER) -> Member:
        return Member.objects.get_or_create(campaign=self.campaign, user=user, defaults={"role": role})[0]

    def cast(self, name: str, keys: Mapping[str, Any], user: User | None = None) -> Character:
        """Each player character has a player of her own, unless one is given."""
        sheet: dict[str, Any] = {"known": True} | dict(keys)
        notes, player = sheet.pop("notes", ""), None if keys.get("npc") else self.seat(user or someone())
        with recording(self.campaign, self.gm) as record, record.event(Event.Kind.CREATION):
            character = create_from_cast(self.campaign, name, sheet, player=player)
        if notes and player:
            PlayerNotes.objects.create(character=character, by=player, text=notes)
        self.characters[name] = character
        return character

    def keys(self, names: Iterable[str]) -> list[str]:
        return [self.character(name).key for name in names]

    def character(self, name: str) -> Character:
        """One of the cast, or a creature that a post has brought in."""
        found = self.characters.get(name) or self.campaign.characters.filter(name=name, status=Status.ACTIVE).first()
        if not found:
            raise CastError(f"{name!r} is not in the cast")
        return found

    def scene(
        self, title: str, names: Iterable[str], summary: str = "", *, private: bool = False, flashback: bool = False
    ) -> Scene:
        casting = Casting(self.keys(names), whole_party=False, private=private, flashback=flashback)
        return start_scene(self.viewer(GM), title, summary, casting)

    def viewer(self, name: str) -> Viewer:
        """The GM, or whoever plays that character."""
        return Viewer.of(self.gm if name == GM else self.character(name).player or self.gm)

    def post(self, scene: Scene, name: str, text: str, dice: Dice, to: Sequence[str] | None = None) -> Post:
        """Raises PostRefused. Whatever the composer would ask first is answered yes."""
        voice = Voice.ONESELF if scene.out_of_character else Voice.NARRATOR if name == GM else self.character(name).key
        writing = Writing(text, voice, None if to is None else frozenset(self.keys(to)), confirmed=True)
        return publish(self.viewer(name), scene, writing, dice=dice)
