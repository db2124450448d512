"""Planning a post: parsing it, resolving its names and dry-running its tags. Previews and publishing start here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ids import new_key
from characters.roster import Person, Roster
from posts import access, markup, worlds
from posts.models import Scene, Voice
from posts.worlds.looks import as_last_seen_by
from posts.writing.addressing import Addresser, addressees, mistyped_languages
from posts.writing.asides import without_asides
from posts.writing.draft import Writing
from posts.writing.newcomers import Newcomers, with_names
from rules import limits
from rules.effects.creatures import SPAWN
from rules.lurking import named_in
from rules.play import DryRun, dry_run
from rules.refusals import Refusal, Refused, refusal
from rules.results import Ref
from rules.system import System
from rules.systems import SYSTEMS
from rules.tags.editions import EDITION, verbs_of
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Command
from rules.tags.vocabulary import Vocabulary
from rules.text import digest_of
from rules.world import Author, World

Span = tuple[int, int]
Parsed = markup.ParsedPost | Refusal


@cache
def vocabulary(system: str, edition: int = EDITION) -> Vocabulary:
    return Vocabulary(verbs_of(SYSTEMS[system].verbs, edition))


@dataclass(frozen=True)
class Move:
    """A tag, or the blind roll behind a [percibir] passage."""

    slot: str
    span: Span
    text: str
    passage: str | None
    notice: bool = False


@dataclass
class Plan:
    viewer: Viewer
    scene: Scene
    writing: Writing
    # None if the text could not be taken apart.
    written: markup.ParsedPost | None = None
    # None if there is nothing to roll.
    world: World[Any] | None = None
    # Whom each private or language passage names.
    named: dict[str, frozenset[str]] = field(default_factory=dict)
    commands: dict[Move, Command] = field(default_factory=dict)
    runs: dict[Move, DryRun] = field(default_factory=dict)
    mistakes: list[Refusal] = field(default_factory=list)
    doubts: list[Refusal] = field(default_factory=list)
    # The creatures that its tags bring in.
    newcomers: dict[str, Person] = field(default_factory=dict)

    @property
    def roster(self) -> Roster:
        """Its author's, with the newcomers."""
        if not self.newcomers:
            return Roster.of(self.viewer)
        roster = Roster(self.viewer)
        roster.people = Roster.of(self.viewer).people | self.newcomers
        return roster

    def follows_newcomers(self, move: Move) -> bool:
        """Such a tag may name them, so it cannot be rolled before the rest of the post."""
        return any(one.span < move.span and command.verb is SPAWN for one, command in self.commands.items())

    @property
    def known_world(self) -> World[Any]:
        """For dry runs. A try costs nothing, so it must not tell what has befallen someone in hiding."""
        assert self.world
        named = {key for command in self.commands.values() for key in named_in(command)}
        return as_last_seen_by(self.world, Roster.of(self.viewer), named)

    @property
    def addresser(self) -> Addresser:
        return Addresser.of(self.viewer, self.writing.speaker)

    @property
    def to(self) -> Readers | None:
        return None if self.writing.to is None else self.addresser.narrowed(None, self.writing.to)

    @property
    def previewed(self) -> set[str]:
        """For each private passage, its opening and whom that names today."""
        passages = (one for one in (self.written.passages if self.written else ()) if one.kind == "private")
        return {
            f"{digest_of(one.argument)}:{digest_of(repr(sorted(self.named[one.slot])))}"
            for one in passages
            if one.slot in self.named
        }

    @property
    def outdates_preview(self) -> bool:
        """Whether a passage's readers have changed since the preview, as when a name passes to another character."""
        shown = {mark.partition(":")[0] for mark in self.writing.previewed}
        return any(mark.partition(":")[0] in shown for mark in self.previewed - self.writing.previewed)

    @contextmanager
    def noting_mistakes(self, span: Span | None = None) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            self.mistakes.append(replace(error.refusal, span=error.refusal.span or span))


def parse_post(viewer: Viewer, writing: Writing, edition: int = EDITION) -> Parsed:
    """Parse the text and check its limits. It reads no game state, so it may run before the lock."""
    try:
        written = markup.parse(writing.text, vocabulary(viewer.campaign.system, edition))
    except Refused as error:
        return error.refusal
    # Each passage costs a row and an audience, under the campaign's lock.
    if extra := written.passages[limits.PASSAGES_A_POST :]:
        return Refusal("markup.too_many_passages", {"limit": limits.PASSAGES_A_POST}, extra[0].span)
    # Each reference is a whole card, drawn again for every reader.
    if surplus := written.references[limits.REFERENCES_A_POST :]:
        return Refusal("markup.too_many_references", {"limit": limits.REFERENCES_A_POST}, surplus[0].span)
    return written


def read_post(viewer: Viewer, scene: Scene, writing: Writing, parsed: Parsed | None = None) -> Plan:
    """Take the text apart and find its passages' addressees. Its tags are left alone."""
    plan = Plan(viewer, scene, writing)
    if not writing.text.strip():
        plan.mistakes.append(refusal("post.empty"))
    parsed = parsed or parse_post(viewer, writing)
    if isinstance(parsed, Refusal):
        plan.mistakes.append(parsed)
    else:
        plan.written = parsed
    for passage in plan.written.passages if plan.written else ():
        if passage.kind != "notice":
            with plan.noting_mistakes(passage.span):
                plan.named[passage.slot] = addressees(viewer, passage, access.cast(viewer, scene))
    return plan


def plan_post(
    viewer: Viewer, scene: Scene, writing: Writing, parsed: Parsed | None = None, trial: Plan | None = None
) -> Plan:
    """Everything that can refuse a post. It draws no die and stores nothing.

    `trial` is an earlier plan of the same writing. What the engine worked out for it is used again if it still holds.
    """
    if reason := _permission_refusal(viewer, scene, writing):
        return Plan(viewer, scene, writing, mistakes=[reason])
    plan = read_post(viewer, scene, writing, parsed)
    if not plan.written:
        return plan
    plan.written = without_asides(viewer, scene, writing.speaker, plan.written, plan.written.tags)
    plan.doubts += [*plan.written.doubts, *mistyped_languages(viewer, plan.written.passages)]
    if moves := moves_of(plan.written):
        _bind(plan, moves, trial)
        _dry_run(plan)
        plan.mistakes, plan.doubts = (with_names(found, plan.newcomers) for found in (plan.mistakes, plan.doubts))
    if not plan.mistakes and plan.outdates_preview:
        plan.mistakes.append(refusal("post.readers_changed"))
    if not plan.mistakes and _has_unseen_posts(viewer, scene, writing.seen):
        plan.mistakes.append(refusal("post.unseen"))
    plan.mistakes.sort(key=lambda mistake: mistake.span or (0, 0))
    return plan


def moves_of(written: markup.ParsedPost) -> list[Move]:
    moves = [Move(tag.slot, tag.span, tag.text, tag.passage) for tag in written.tags]
    notices = (passage for passage in written.passages if passage.kind == "notice")
    moves += [Move(notice.slot, notice.span, f"percibir {notice.argument}", notice.parent, True) for notice in notices]
    return sorted(moves, key=lambda move: move.span)


def _permission_refusal(viewer: Viewer, scene: Scene, writing: Writing) -> Refusal | None:
    if not access.can_post(viewer, scene):
        return refusal("post.closed" if scene.closed else "post.not_allowed")
    if writing.voice not in access.voices(viewer, scene):
        return refusal("post.voice")
    if writing.to and not writing.to <= Roster.of(viewer).author.knows.keys():
        return refusal("post.addressee")
    return None


def _has_unseen_posts(viewer: Viewer, scene: Scene, seen: str | None) -> bool:
    """Whether others have posted anything visible to this author since the post `seen`."""
    if seen is None or (last := access.last_post(viewer, scene)) is None or last.key == seen:
        return False
    posts = access.posts(viewer, scene).order_by()
    later = posts.filter(sequence__gt=Coalesce(Subquery(posts.filter(key=seen).values("sequence")), 0))
    return later.exclude(author=viewer.member).exclude(deleted=True).exclude(voice=Voice.NONE, cards=None).exists()


def _bind(plan: Plan, moves: list[Move], trial: Plan | None) -> None:
    viewer, speaker = plan.viewer, plan.writing.speaker
    if len(moves) > limits.TAGS_A_POST:
        plan.mistakes.append(Refusal("markup.too_many_tags", {"limit": limits.TAGS_A_POST}, moves[-1].span))
        return
    found = (vocabulary(viewer.campaign.system).find(move.text) for move in moves if not move.notice)
    verbs = [match[0] for match in found if match]
    world = worlds.load_world(
        viewer,
        plan.scene,
        joining=[speaker] if speaker else [],
        whole_campaign=any(verb.whole_campaign for verb in verbs),
    )
    plan.world = worlds.with_past(world, viewer, plan.scene) if any(verb.looks_back for verb in verbs) else world
    author = Roster.of(viewer).author
    if trial and _still_holds(trial, plan.world, author, moves):
        plan.world, plan.commands, plan.runs = trial.world, trial.commands, trial.runs
        plan.newcomers = trial.newcomers
        return
    names, newcomers = Names(plan.world, author, speaker), Newcomers(viewer)
    for move in moves:
        with plan.noting_mistakes(move.span):
            command = read_tag(move.text, names, (System.of(world).notice,) if move.notice else None)
            in_secret = move.passage is not None or plan.writing.to is not None
            readers = _sure_readers(plan, move) if in_secret else frozenset()
            command = replace(command, key=new_key(), in_secret=in_secret, readers=readers)
            if command.verb is SPAWN:
                command, names = newcomers.foresee(command, names)
            plan.commands[move] = _addressed(plan, move, command) if in_secret else command
    plan.newcomers = newcomers.people


def _addressed(plan: Plan, move: Move, command: Command) -> Command:
    """Add whom the secrets around the tag are for, and the perception checks that will narrow them."""
    assert plan.written
    assert plan.world
    parents, slot = {passage.slot: passage.parent for passage in plan.written.passages}, move.passage
    checks = {other.slot: its.key for other, its in plan.commands.items() if other.notice}
    addressed, behind = frozenset(plan.world.cast_ids if plan.writing.to is None else plan.writing.to), []
    while slot:
        if slot in checks:
            behind.append(checks[slot])
        else:
            addressed &= plan.named.get(slot, frozenset())
        slot = parents[slot]
    return replace(command, addressed=addressed, behind=tuple(behind))


def _sure_readers(plan: Plan, move: Move) -> frozenset[str]:
    """The characters that every address around the tag names. Nobody is sure to notice a perception passage."""
    assert plan.written
    passages, slot = {passage.slot: passage for passage in plan.written.passages}, move.passage
    named = [] if plan.writing.to is None else [frozenset(plan.writing.to)]
    while slot:
        named.append(plan.named.get(slot, frozenset()))
        slot = passages[slot].parent
    return frozenset.intersection(*named)


def _still_holds(trial: Plan, world: World[Any], author: Author, moves: list[Move]) -> bool:
    """The engine is pure, so the same tags by the same author in an equal world come out the same."""
    same_tags = list(trial.runs) == moves and trial.commands[moves[0]].author == author
    return same_tags and trial.world == world


def _dry_run(plan: Plan) -> None:
    if not plan.world:
        return
    # Past a tag that could not be read, the others would be judged against the wrong state.
    unread = min((mistake.span for mistake in plan.mistakes if mistake.span), default=None)
    commands = {move: command for move, command in plan.commands.items() if unread is None or move.span < unread}
    if list(plan.runs) != list(commands):
        known = plan.known_world
        runs = dry_run(known, list(commands.values()))
        runs = runs if known is plan.world else [replace(run, certain=False) for run in runs]
        plan.runs = dict(zip(commands, runs, strict=True))
    for move, run in plan.runs.items():
        if reason := run.refusal:
            plan.mistakes.append(replace(reason, span=move.span))
        elif doubt := run.doubt or _unreached_doubt(plan, move, run):
            plan.doubts.append(replace(doubt, span=move.span))
    if reason := _moved_on(plan):
        plan.mistakes.append(reason)


def _unreached_doubt(plan: Plan, move: Move, run: DryRun) -> Refusal | None:
    """A doubt if a request stands in a secret that some of the characters asked cannot read."""
    assert plan.written
    if not run.low.command.verb.passes_on or "notice" in plan.written.kinds_around(move.passage):
        return None
    place = plan.addresser.places(plan.to, plan.written.passages, plan.named)[move.passage]
    people = plan.roster.people
    left_out = [key for key in run.low.result.readers if place and key not in place.characters and not people[key].npc]
    return refusal("doubt.unheard", targets=tuple(map(Ref, left_out))) if left_out else None


def _moved_on(plan: Plan) -> Refusal | None:
    """The author wrote for another round, or would revise a roll that they have not seen."""
    assert plan.world
    writing, now = plan.writing, plan.world.fight.round if plan.world.fight else 0
    if writing.round is not None and writing.round != now:
        return refusal("post.new_round", round=now) if now else refusal("post.fight_over")
    revised = [run.low.result.revises for run in plan.runs.values() if run.low.result.revises]
    if revised and writing.seen is not None:
        seen = access.posts(plan.viewer, plan.scene).filter(key=writing.seen).first()
        later = access.cards(plan.viewer, plan.scene).filter(post__sequence__gt=seen.sequence if seen else 0)
        if later.filter(event__key__in=revised).exclude(event__by=plan.viewer.member).exists():
            return refusal("post.new_roll")
    return None
