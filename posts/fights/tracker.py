"""The fight tracker as one reader sees it. Characters unknown to the reader leave no trace in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.absences import Absence
from campaigns.access import Viewer, can_manage
from campaigns.models import Role
from characters.belongings.access import as_seen_by
from characters.belongings.display import ConditionChip, chips_of
from characters.models import Status
from characters.roster import Roster
from posts import access, worlds
from posts.builder import titles
from posts.cards.display import CardDisplay, display_of
from posts.models import Declaration, GameClock, Scene
from posts.models.waiting import Reason
from posts.waiting import waits_for
from posts.waiting.updating import is_played
from posts.wording import Wording
from posts.wording.dates import game_time, to_moment
from rules import bearing, declared
from rules.book.entries import KINDS
from rules.common.fights import SURPRISE
from rules.common.turns import waits_behind
from rules.play import check
from rules.refusals import Refused
from rules.system import System
from rules.tags.verbs import Command
from rules.world import NOT_ROLLED, Counter, World


class Turn(models.TextChoices):
    UP = "up", _("To act")
    LATER = "later", _("Later")
    DECLARED = "declared", _("Has declared")
    ACTED = "acted", _("Has acted")
    SURPRISED = "surprised", _("Caught by surprise")
    DOWN = "down", _("Cannot act")


@dataclass(frozen=True)
class DeclaredAction:
    """A declaration as it now stands. The modifier and the target are None where its verb has none."""

    event: str
    display: CardDisplay
    modifier: int | None = None
    target: str | None = None
    # The declared action that leads into it.
    after: "DeclaredAction | None" = None


@dataclass(frozen=True)
class TrackerRow:
    key: str
    name: str
    portrait: str | None
    condition: list[str]
    played: bool
    absence: Absence | None
    # Some player has not met this character. Set only for the GM.
    stranger: bool
    turn: Turn | None = None
    initiative: int | None = None
    intent: DeclaredAction | None = None
    chips: Sequence[ConditionChip] = ()
    # Only on the reader's own characters.
    counters: Sequence[tuple[str, Counter]] = ()


@dataclass(frozen=True)
class Waiting:
    # None and "" for the GM.
    key: str | None
    name: str
    reason: Reason
    mine: bool
    secret: bool = False
    since: datetime | None = None
    deadline: datetime | None = None
    in_a_fight: bool = False
    # The key of the card that asks.
    card: str = ""

    @property
    def why(self) -> StrOrPromise:
        return self.reason.worded(for_gm=self.key is None, in_a_fight=self.in_a_fight)


@dataclass(frozen=True)
class Tracker:
    round: int
    declared: bool
    fighters: list[TrackerRow]
    others: list[TrackerRow]
    waiting: list[Waiting]
    when: str
    # For the GM's forms: who could join, each with whether they are ticked, and the date to start from.
    recruits: list[tuple[str, str, bool]]
    moment: datetime | None
    # The title and help of a surprise, while a fight could open with one.
    surprise: tuple[str, str] | None
    lowest_first: bool
    # For the GM: who could die if the round ended now.
    danger: str
    # For the GM: the kinds of entry that the rulebook has.
    kinds: list[str]

    @property
    def everyone(self) -> list[TrackerRow]:
        return self.fighters + self.others

    @property
    def my_move(self) -> bool:
        return any(wait.mine for wait in self.waiting)

    @property
    def yet_to_act(self) -> list[str]:
        return [entry.name for entry in self.fighters if entry.turn in (Turn.UP, Turn.LATER)]

    @property
    def no_foe_in_sight(self) -> bool:
        foes = [entry for entry in self.fighters if not entry.played]
        return bool(foes) and all(entry.stranger for entry in foes)

    @property
    def has_declarations(self) -> bool:
        return any(entry.turn is Turn.DECLARED for entry in self.fighters)


def tracker(viewer: Viewer, scene: Scene) -> Tracker:
    roster, whole = Roster.of(viewer), worlds.load_world(viewer, scene)
    whole = as_seen_by(whole, roster)
    known = tuple(one for one in whole.fight.fighters if roster.knows(one.id)) if whole.fight else ()
    world = replace(whole, fight=replace(whole.fight, fighters=known) if whole.fight and known else None)
    wording, intents = Wording(roster), _declared_actions(roster, scene, whole)
    absences = Absence.objects.filter(member__campaign=viewer.campaign).select_related("borrower__user")
    away = {absence.member_id: absence for absence in absences if absence.covers(timezone.now())}

    def entry(key: str) -> TrackerRow:
        person, fighter = roster.people[key], world.fighter(key)
        # Today's wounds are no part of a flashback, nor of a scene that is over.
        notes = () if scene.flashback or scene.closed else wording.adapter.condition(world[key])
        counters = wording.adapter.other_counters(world[key]) if roster.plays(key) and not scene.flashback else ()
        return TrackerRow(
            key,
            roster.name(key) or "",
            roster.portrait_url(key),
            [wording.note(note) for note in notes if wording.shows(note)],
            is_played(person),
            away.get(person.player_id or 0) if viewer.role and not person.npc else None,
            viewer.is_gm and key in world.strangers,
            _turn(world, key),
            fighter.initiative if fighter and fighter.tiebreak != NOT_ROLLED and roster.sees_scores(key) else None,
            intents.get(key),
            () if scene.flashback or scene.closed else chips_of(world, key),
            [(wording.word(name), counter) for name, counter in counters],
        )

    fighters = [entry(fighter.id) for fighter in known]
    minutes = GameClock.objects.filter(scene=scene).values_list("minutes", flat=True).first()
    return Tracker(
        world.fight.round if world.fight else 0,
        bool(world.fight and world.fight.declared),
        fighters,
        [entry(key) for key in world.cast_ids if roster.knows(key) and not world.fighter(key)],
        _waiting(roster, scene, fighters),
        "" if minutes is None else game_time(minutes),
        _possible_fighters(roster, world) if can_manage(viewer) else [],
        _clock_date(viewer, minutes) if can_manage(viewer) else None,
        _surprise(world, wording) if can_manage(viewer) else None,
        not System.of(world).fights.highest_first(world),
        _danger(whole, wording) if can_manage(viewer) and whole.fight else "",
        [name for name, kind in KINDS.items() if can_manage(viewer) and world.book.all(kind)],
    )


def _turn(world: World[Any], key: str) -> Turn | None:
    if not (fighter := world.fighter(key)):
        return None
    if not bearing.can_act(world, key):
        return Turn.DOWN
    # Whether it was done in secret is nobody else's business.
    if fighter.acted or world.declaration(key):
        return Turn.ACTED if fighter.acted else Turn.DECLARED
    return Turn.SURPRISED if fighter.surprised else Turn.LATER if waits_behind(world, key) else Turn.UP


def _declared_actions(roster: Roster, scene: Scene, world: World[Any]) -> dict[str, DeclaredAction]:
    """Declared actions, only for their player and the GM: others would notice an open one replaced by a secret one."""
    mine = [one for one in declared.in_order_of_play(world) if roster.viewer.is_gm or roster.moves(one.actor)]
    rows = Declaration.objects.filter(roster.readable_filter("event__audience"), fight__scene=scene) if mine else None
    heard = set(rows.values_list("event__key", flat=True)) if rows is not None else set()
    found: dict[str, DeclaredAction] = {}
    for one in (one for one in mine if one.event in heard):
        try:
            command = declared.command_of(world, one)
        except Refused:
            continue
        planned = declared.as_planned(world, command)
        impossible = CardDisplay(gettext("What was declared cannot be done as things stand."))
        found[one.actor] = DeclaredAction(
            one.event,
            impossible
            if check(planned, command)
            else display_of(declared.announcement(planned, command), Wording(roster)),
            command.modifier if declared.has_modifier(command) else None,
            command.subject.id if declared.has_target(command) else None,
            found.get(one.actor),
        )
    return found


def _waiting(roster: Roster, scene: Scene, fighters: list[TrackerRow]) -> list[Waiting]:
    viewer, rows = (
        roster.viewer,
        scene.awaited.filter(roster.readable_filter("audience")).annotate(card=F("offer__event__key")),
    )
    if since := access.reads_from(viewer, scene):
        rows = rows.exclude(offer__event__sequence__lt=since).exclude(post__sequence__lt=since)
    own = {wait.id for wait in waits_for(viewer)}
    found: dict[tuple[str | None, str], Waiting] = {}
    for row in rows if viewer.is_gm else rows.exclude(character=None):
        key = roster.by_pk[row.character_id].key if row.character_id else None
        name, mine = (key and roster.name(key)) or "", row.pk in own
        deadline = row.deadline if key and not viewer.campaign.paused_at else None
        wait = Waiting(key, name, Reason(row.reason), mine, bool(row.audience_id), row.since, deadline, bool(fighters))
        found.setdefault((key, row.reason), replace(wait, card=row.card or ""))
    people = [key for key, _reason in found]
    waits = sorted(found.values(), key=lambda wait: (wait.key is None, people.index(wait.key)))
    if not viewer.is_gm and not scene.closed and (reason := _why_the_gm(viewer, scene, fighters, waits)):
        waits.append(Waiting(None, "", reason, mine=False, in_a_fight=bool(fighters)))
    return waits


def _why_the_gm(viewer: Viewer, scene: Scene, fighters: list[TrackerRow], waits: list[Waiting]) -> Reason | None:
    """Why a player sees the GM as awaited. It is deduced from what they see, since the real waits depend on secrets."""
    if any(entry.turn is Turn.UP and not entry.played for entry in fighters):
        return Reason.TURN
    if fighters:
        return None if any(wait.reason is Reason.TURN for wait in waits) else Reason.MOVED
    if waits:
        return None
    role = access.posts(viewer, scene).filter(deleted=False).values_list("author__role", flat=True).last()
    return Reason.MOVED if role and role != Role.GM else None


def _possible_fighters(roster: Roster, world: World[Any]) -> list[tuple[str, str, bool]]:
    outside = [key for key, one in roster.people.items() if one.npc and one.status == Status.ACTIVE]
    dead = {key for key in world.cast_ids if world.system.is_dead(world[key])}
    return [
        (key, roster.people[key].name, not world.fight and not roster.people[key].npc)
        for key in dict.fromkeys([*world.cast_ids, *outside])
        if key not in dead and not world.fighter(key) and key not in world.fighting_elsewhere
    ]


def _danger(world: World[Any], wording: Wording) -> str:
    ending = next(verb for verb in System.of(world).verbs if verb.ends_round)
    doubt = ending.doubt and ending.doubt(world, Command(ending, wording.roster.author))
    return wording.refusal(doubt) if doubt else ""


def _surprise(world: World[Any], wording: Wording) -> tuple[str, str] | None:
    if world.fight or not any(SURPRISE in verb.clauses for verb in System.of(world).verbs):
        return None
    return titles.clause_title(SURPRISE, wording), titles.clause_help(SURPRISE, wording)


def _clock_date(viewer: Viewer, minutes: int | None) -> datetime | None:
    """A scene with no date is offered the latest that the story has reached."""
    if minutes is None:
        clocks = GameClock.objects.filter(scene__campaign=viewer.campaign, scene__flashback=False)
        minutes = clocks.aggregate(latest=models.Max("minutes"))["latest"]
    return None if minutes is None else to_moment(minutes)
