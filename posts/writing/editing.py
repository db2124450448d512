"""An edit before it is saved: which stored passage each passage is, and who will read it.

A passage may have readers that its opening does not name: by a reveal, a roll, or a name that has changed since.
They keep the words that they have read. They get new words only when the author answers that they should.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaigns.access import Viewer
from campaigns.audiences import Readers, readers_of, union_of
from campaigns.ledger.models import Event
from characters.roster import Roster
from posts import access, markup
from posts.models import Passage, Post, Scene
from posts.writing.addressing import BODY, ReadersBySlot, addressees
from posts.writing.asides import may_be_text, unreadable, without_asides
from posts.writing.draft import Writing
from posts.writing.matching import Likeness, Match, match_passages, same_opening, squeezed
from posts.writing.plan import Plan, parse_post, read_post
from rules.refusals import Refusal, Refused
from rules.tags.editions import EDITION
from rules.tags.secrecy import is_surely_hidden
from rules.text import digest_of

# The answer that makes a passage a new one. Any other is the key of a stored passage.
AS_WRITTEN = "new"


@dataclass(frozen=True)
class Question:
    """Who reads a passage that was changed."""

    passage: markup.Passage
    # The form field's name. It changes with the words and choices, so that an answer holds only for what was asked.
    name: str
    choices: dict[str, Readers | None]
    chosen: str | None


def version_of(post: Post) -> str:
    return digest_of("\n".join(post.text.splitlines()))


def voice_of(viewer: Viewer, post: Post) -> str:
    return Roster.of(viewer).by_pk[post.character_id].key if post.character_id else post.voice


def plan_edit(viewer: Viewer, scene: Scene, post: Post, writing: Writing, answers: Mapping[str, object]) -> "Edit":
    """Work out an edit, for the preview or for saving. The voice and the addressees of `writing` are ignored."""
    to = post.audience.readers.characters if post.audience else None
    writing, edition = replace(writing, voice=voice_of(viewer, post), to=to), _edition_to_edit_in(viewer, post)
    edit = Edit(read_post(viewer, scene, writing, parse_post(viewer, writing, edition)), post, answers, edition)
    edit.read_tags()
    edit.decide_readers()
    return edit


def _edition_to_edit_in(viewer: Viewer, post: Post) -> int:
    """Today's, unless a newer verb would make a tag of the post's prose, such as [dar la vuelta]."""
    if post.edition == EDITION:
        return EDITION
    then, today = (parse_post(viewer, Writing(post.text), edition) for edition in (post.edition, EDITION))
    same = not isinstance(then, Refusal) and not isinstance(today, Refusal) and then.tags == today.tags
    return EDITION if same else post.edition


def _was_typed(tag: markup.Tag, text: str) -> bool:
    return re.search(rf"(?<!\\)\[{re.escape(tag.text)}\]", text) is not None


@dataclass
class Edit:
    plan: Plan
    post: Post
    answers: Mapping[str, object]
    edition: int
    places: ReadersBySlot = field(default_factory=dict)
    # By slot, the stored passage that each passage still is.
    matched: dict[str, Passage] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    _asked: Counter[str] = field(default_factory=Counter)

    @cached_property
    def rows(self) -> list[Passage]:
        return list(self.post.passages.select_related("audience"))

    @property
    def is_stale(self) -> bool:
        """The post has changed since its author's page was drawn, and saving would undo that."""
        seen = self.plan.writing.follows
        return bool(seen) and version_of(self.post) not in (seen or ()) and not self.changes_nothing

    @property
    def changes_nothing(self) -> bool:
        return self.plan.writing.text.splitlines() == self.post.text.splitlines()

    @property
    def refusals(self) -> list[Refusal]:
        unanswered = [] if all(one.chosen for one in self.questions) else [Refusal("edit.who_reads")]
        outdated = [Refusal("post.readers_changed")] if self.plan.outdates_preview else []
        return self.plan.mistakes or unanswered or outdated

    @cached_property
    def rolls_read_apart(self) -> dict[str, Readers | None]:
        """By slot, who sees each roll whose readers are not those of its place. An edit never changes them."""
        rolled = defaultdict(list)
        for card in self.post.cards.filter(quoted=False).select_related("event__audience"):
            rolled[squeezed(card.event.text)].append(readers_of(card.event.audience))
        apart = {}
        for tag in self.plan.written.tags if self.plan.written else ():
            same = rolled[squeezed(tag.text)]
            if same and not is_surely_hidden(tag.text) and (readers := same.pop(0)) != self.places[tag.passage]:
                apart[tag.slot] = readers
        return apart

    def as_written(self, passage: markup.Passage) -> Readers:
        """The readers that the passage would have if it were new."""
        return self.plan.addresser.narrowed(self.places[passage.parent], self.plan.named.get(passage.slot, ()))

    def read_tags(self) -> None:
        """A new tag leaves the post for the draft, so a bracket that is no tag must not be taken for one."""
        plan, post = self.plan, self.post
        if not plan.written or not plan.written.tags:
            return
        rolled = {squeezed(text) for text in post.cards.filter(quoted=False).values_list("event__text", flat=True)}
        unrolled = {tag.slot for tag in plan.written.tags if squeezed(tag.text) not in rolled}
        # What was published as prose stays so, even if a new character's name would now make a tag of it.
        shown = plan.written.asides_among(" ".join([post.plain, *(row.plain for row in self.rows)]))
        written = plan.written.with_prose(shown & unrolled)
        new = [tag for tag in written.tags if tag.slot in unrolled]
        author = (plan.viewer, plan.scene, plan.writing.speaker)
        plan.written = without_asides(*author, written, new)
        # A tag that an earlier edit added is in the text but has no card. It must not block this edit.
        new = [tag for tag in new if tag in plan.written.tags and not _was_typed(tag, post.text)]
        mistakes = unreadable(*author, new)
        plan.mistakes += [mistake for mistake in mistakes if may_be_text(written.text, mistake)]

    def decide_readers(self) -> None:
        self.places[BODY] = readers_of(self.post.audience)
        if written := self.plan.written:
            matches = match_passages(written, self.rows)
            for passage in written.passages:
                self._decide_readers(passage, matches)

    def _decide_readers(self, passage: markup.Passage, matches: dict[str, Match]) -> None:
        plan, match = self.plan, matches.get(passage.slot)
        self.places[passage.slot] = as_written = self.as_written(passage)
        rows = {row.key: row for row in self._candidates(passage, matches)}
        if not match or not rows:
            if passage.kind == "notice":
                plan.mistakes.append(Refusal("edit.new_notice", span=passage.span))
            return
        # An opening that has not changed is not read again, so a name that has is no mistake.
        plan.mistakes[:] = [mistake for mistake in plan.mistakes if mistake.span != passage.span]
        choices = {key: self._readers_as(passage, row) for key, row in rows.items()}
        if passage.slot in plan.named:
            choices[AS_WRITTEN] = as_written
        chosen = self._choose(passage, match, choices)
        if chosen in rows:
            self.matched[passage.slot], self.places[passage.slot] = rows[chosen], choices[chosen]

    def _candidates(self, passage: markup.Passage, matches: dict[str, Match]) -> list[Passage]:
        """The stored passages that it may be, the likeliest first."""
        if not (match := matches.get(passage.slot)):
            return []
        if passage.kind != "notice":
            return [match.row] if passage.slot in self.plan.named or same_opening(passage, match.row) else []
        if match.likeness >= Likeness.TYPOS:
            return [match.row]
        taken = [*self.matched.values(), *(one.row for one in matches.values() if one.likeness >= Likeness.TYPOS)]
        others = [row for row in self.rows if row != match.row and same_opening(passage, row)]
        return [row for row in (match.row, *others) if row not in taken]

    def _choose(self, passage: markup.Passage, match: Match, choices: dict[str, Readers | None]) -> str | None:
        likeliest, row = next(iter(choices)), match.row
        if len(set(choices.values())) == 1 and (AS_WRITTEN in choices or not self._was_revealed):
            return likeliest
        if match.likeness >= Likeness.TYPOS and same_opening(passage, row) and self._stays(passage, row):
            return likeliest
        if match.likeness >= Likeness.TYPOS and self._named(row) <= self.plan.named.get(passage.slot, frozenset()):
            # Taken out of another passage, it may have fewer readers than it names: that is for its author to say.
            covers = union_of([choices[likeliest], choices.get(AS_WRITTEN, choices[likeliest])]) == choices[likeliest]
            default = likeliest if covers else None
        else:
            default = AS_WRITTEN if match.likeness == Likeness.LITTLE and AS_WRITTEN in choices else None
        name = self._field_name(passage, choices)
        answer = str(self.answers.get(name))
        self.questions.append(Question(passage, name, choices, answer if answer in choices else default))
        return self.questions[-1].chosen

    def _readers_as(self, passage: markup.Passage, row: Passage) -> Readers | None:
        """The readers that the passage would have if it is taken to be the stored passage `row`."""
        before, outer, narrowed = readers_of(row.audience), self.places[passage.parent], self.plan.addresser.narrowed
        if same_opening(passage, row):
            if self._stays(passage, row) or (before is None and outer is None):
                return before
            return narrowed(outer, (before or outer or Readers()).characters)
        named = narrowed(outer, self.plan.named[passage.slot])
        if not self._was_revealed:
            return named
        if before is None:
            return None if self._stays(passage, row) else outer
        revealed = before.characters - narrowed(None, self._named(row)).characters
        return union_of([named, narrowed(None if self._stays(passage, row) else outer, revealed)])

    def _stays(self, passage: markup.Passage, row: Passage) -> bool:
        """Whether the passage has the same parent as before, and that parent has lost no readers."""
        if passage.parent is None or not row.parent:
            return passage.parent is None and not row.parent
        if (parent := self.matched.get(passage.parent)) is None or parent.slot != row.parent:
            return False
        return union_of([readers_of(parent.audience), self.places[passage.parent]]) == self.places[passage.parent]

    def _named(self, row: Passage) -> frozenset[str]:
        """Whom a stored opening names today: nobody, if it cannot be read any more."""
        viewer = self.plan.viewer
        with suppress(Refused):
            return addressees(viewer, row, access.cast(viewer, self.plan.scene))
        return frozenset()

    @cached_property
    def _was_revealed(self) -> bool:
        """Whether the GM has revealed anything of this post."""
        return self.plan.viewer.campaign.events.filter(kind=Event.Kind.REVEAL, text=self.post.key).exists()

    def _field_name(self, passage: markup.Passage, choices: dict[str, Readers | None]) -> str:
        assert self.plan.written
        words = markup.fill(self.plan.written.render().passages[passage.slot].html, lambda slot: None)
        asked = digest_of(repr((words, [(key, readers and readers.fingerprint) for key, readers in choices.items()])))
        self._asked[asked] += 1
        return f"readers-{asked}-{self._asked[asked]}"
