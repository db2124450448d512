"""What some files would add to a campaign, and correct in it. It stores nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, groupby, islice

from campaigns.access import Viewer, require_gm
from characters.roster import Roster
from core.batching import batches
from posts.models import Post, Scene
from rules.text import fold
from transfer.models import ImportedName, ImportedScene, Origin
from transfer.past_posts.converted import PastPost
from transfer.past_posts.matching import Marks, Matcher, complete_old, digest, marks_of, old_fingerprints
from transfer.past_posts.readers import Directory, Keys

# What the GM may choose for a name, besides the key of a character.
NEW_NPC, NEW_PC, SEAT, NARRATOR = "new-npc", "new-pc", "seat", "narrator"
NEW = (NEW_NPC, NEW_PC, SEAT)


@dataclass
class Speaker:
    name: str
    choice: str
    # Whether a character goes by that name, so that no other could.
    taken: bool
    # For a new name, the only character whose first name it is.
    likely: str | None = None
    posts: int = 0

    @property
    def is_new(self) -> bool:
        return self.choice in NEW

    @property
    def key(self) -> str:
        """Empty for the narrator, and a stand-in for a character that is yet to be made."""
        return "" if self.choice == NARRATOR else f"new:{self.name}" if self.is_new else self.choice


@dataclass(slots=True)
class Step:
    """One row, and what is to be done with it."""

    past_post: PastPost
    marks: Marks
    speaker: str
    to: Keys | None
    # The readers of each private passage, by slot.
    passages: dict[str, Keys]
    # That of the post that the row is already, if any.
    origin: Origin | None = None
    # Some of "text", "date", "speaker" and "readers".
    changes: frozenset[str] = frozenset()
    # It is as it was, but goes after a new post of the same date.
    moves: bool = False

    @property
    def writes(self) -> bool:
        return self.origin is None or bool(self.changes)

    @property
    def is_private(self) -> bool:
        return self.to is not None or self.past_post.sealed

    def new_origin(self) -> Origin:
        return Origin(
            **asdict(self.marks),
            corrects=self.origin is not None,
            speaker=self.speaker,
            private=self.to is not None,
            readers=" ".join(sorted(self.to or ())),
            passages=self.passages_digest,
            pictures=len(self.past_post.pictures),
        )

    @property
    def passages_digest(self) -> str:
        return digest([sorted(keys) for keys in self.passages.values()])


@dataclass
class Place:
    title: str
    scene: Scene | None
    # By date.
    steps: list[Step]
    # Whether it is only for its cast, if it is new.
    private: bool
    # The ids of the posts whose rows the file has lost.
    rowless: list[int]

    @property
    def first(self) -> datetime:
        return self.steps[0].marks.moment

    @property
    def last(self) -> datetime:
        return self.steps[-1].marks.moment

    @cached_property
    def added(self) -> int:
        return sum(step.origin is None for step in self.steps)

    @cached_property
    def corrected(self) -> int:
        return sum(bool(step.changes) for step in self.steps)


class Plan:
    def __init__(
        self,
        viewer: Viewer,
        past_posts: Sequence[PastPost],
        choices: Mapping[str, str],
        private: Mapping[str, bool] | None = None,
    ) -> None:
        """`choices` is by name. A name that is left out is whom it was before, or else a new non-player character.

        `private` says, by title, which new scenes only their cast reads.
        """
        require_gm(viewer)
        self.viewer, self.past_posts, self.private = viewer, past_posts, private or {}
        self.people = {key: person for key, person in Roster.of(viewer).people.items() if person.approved}
        self.by_name = keys_by_name(viewer)
        self.scenes, self.remembered = self._remembered()
        self.choices = {fold(name): choice for name, choice in choices.items()}
        self.speakers: dict[str, Speaker] = {}
        for name, posts in Counter(past_post.row.name for past_post in past_posts if past_post.row.name).items():
            self.speakers[name] = self._speaker(name, posts)
        # The keys for the names that the GM has matched and that only read, such as an account's.
        keys_by_choice = {key: key for key in self.people} | {NARRATOR: ""}
        keys_by_choice |= {f"new:{name}": one.key for name, one in self.speakers.items()}
        self.readers = {name: keys_by_choice[one] for name, one in self.choices.items() if one in keys_by_choice}
        speaking = {fold(name): one.key for name, one in self.speakers.items()}
        self.readers = {name: key for name, key in self.readers.items() if name not in speaking}
        keys = self.by_name | self.remembered | self.readers | speaking
        joining = (one.key for one in self.speakers.values() if one.choice in (NEW_PC, SEAT))
        party = frozenset([*(key for key, person in self.people.items() if not person.npc), *joining])
        self.directory = Directory(keys, party)
        by_title = defaultdict(list)
        for past_post in past_posts:
            by_title[fold(past_post.row.scene)].append(past_post)
        places = (self._place(self.scenes.get(title), found) for title, found in by_title.items())
        self.places = sorted((place for place in places if place.steps), key=lambda place: place.first)
        self.added = sum(place.added for place in self.places)
        self.corrected = sum(place.corrected for place in self.places)
        self.already_here = len(past_posts) - self.added - self.corrected

    @property
    def steps(self) -> Iterator[Step]:
        return (step for place in self.places for step in place.steps)

    @property
    def warnings(self) -> list[str]:
        return list(self.directory.warnings(step.past_post for step in self.steps if step.writes))

    def rowless_posts(self, most: int) -> list[Post]:
        """The first that came from an earlier form of these files, and are in them no longer. They are left alone."""
        ids = (pk for place in self.places for pk in place.rowless)
        standing = Post.objects.filter(deleted=False).select_related("scene")
        chunks = (standing.filter(pk__in=chunk) for chunk in batches(ids, 500, lambda pk: 0))
        return list(islice(chain.from_iterable(chunks), most))

    def _remembered(self) -> tuple[dict[str, Scene], dict[str, str]]:
        """The scene of each title, and the character's key for each name. Earlier imports' choices come first."""
        campaign = self.viewer.campaign
        scenes = {scene.pk: scene for scene in campaign.scenes.all()}
        titles, names = {fold(str(scene)): scene for scene in scenes.values()}, {}
        old = Origin.objects.filter(source__campaign=campaign, name="").values_list("text", "post__scene", "speaker")
        if known := {fingerprint: (scene, speaker) for fingerprint, scene, speaker in old}:
            for fingerprint, row in old_fingerprints([past_post.row for past_post in self.past_posts]):
                if fingerprint in known:
                    titles[fold(row.scene)], names[fold(row.name)] = (
                        scenes[known[fingerprint][0]],
                        known[fingerprint][1],
                    )
        placed = ImportedScene.objects.filter(source__campaign=campaign).order_by("pk")
        titles |= {title: scenes[pk] for title, pk in placed.values_list("title", "scene")}
        named = ImportedName.objects.filter(source__campaign=campaign).order_by("pk")
        names |= {name: key or "" for name, key in named.values_list("name", "character__key")}
        return titles, {name: key for name, key in names.items() if name and (not key or key in self.people)}

    def _speaker(self, name: str, posts: int) -> Speaker:
        folded = fold(name)
        choice, namesake = self.choices.get(folded), self.by_name.get(folded)
        if choice in NEW and namesake:
            choice = namesake
        if choice in (*NEW, NARRATOR, *self.people):
            return Speaker(name, choice or "", bool(namesake), posts=posts)
        if folded in self.remembered or namesake:
            return Speaker(name, self.remembered.get(folded, namesake) or NARRATOR, bool(namesake), posts=posts)
        alike = {key for known, key in self.by_name.items() if known.startswith(f"{folded} ")}
        return Speaker(name, NEW_NPC, False, alike.pop() if len(alike) == 1 else None, posts)

    def _place(self, scene: Scene | None, past_posts: list[PastPost]) -> Place:
        rows = [past_post.row for past_post in past_posts]
        marks, pairs, rowless, unmarked = marks_of(rows), {}, [], Counter[datetime]()
        if scene:
            origins = Origin.objects.filter(post__scene=scene).defer("replaced").order_by("post__sequence", "pk")
            last = list({origin.post_id: origin for origin in origins}.values())
            complete_old(last, rows, marks)
            matcher = Matcher(past_posts, marks, last)
            pairs, rowless = matcher.run(), [origin.post_id for origin in matcher.left_over()]
            # An archive from Candil 0.1 does not say which posts were imported, but only those have whole seconds.
            others = Post.objects.filter(scene=scene, origins=None, created_at__lte=max(row.moment for row in rows))
            unmarked.update(others.values_list("created_at", flat=True))
        steps = []
        for at, past_post in enumerate(past_posts):
            if at not in pairs and unmarked[past_post.row.moment]:
                unmarked[past_post.row.moment] -= 1
            else:
                steps.append(self._step(past_post, marks[at], pairs.get(at)))
        steps.sort(key=lambda step: step.marks.moment)
        for _moment, same_date in groupby(steps, lambda step: step.marks.moment):
            after_a_new_one = False
            for step in same_date:
                step.moves = after_a_new_one
                after_a_new_one |= step.origin is None or "date" in step.changes
        # The title of a scene with nothing public in it is a secret too.
        private = self.private.get(rows[0].scene, all(step.is_private for step in steps))
        return Place(rows[0].scene, scene, steps, private, rowless)

    def _step(self, past_post: PastPost, marks: Marks, origin: Origin | None) -> Step:
        speaker = self.speakers[past_post.row.name].key if past_post.row.name else ""
        lists = past_post.row.found.to
        to = self.directory.readers(lists, speaker) if lists else None
        if lists is None and origin and origin.private:
            # A file that says nothing of readers does not ask for a private post to be published.
            to = frozenset(origin.readers.split()).intersection(self.people)
        private = (one for one in past_post.passages if one.kind == "private")
        step = Step(
            past_post,
            marks,
            speaker,
            to,
            {one.slot: self.directory.readers([one.argument], speaker) for one in private},
        )
        if origin:
            same_text = origin.text == marks.text
            differences = {
                "text": not same_text or len(past_post.pictures) > origin.pictures,
                "date": origin.moment != marks.moment,
                "speaker": origin.speaker != speaker,
                "readers": (frozenset(origin.readers.split()) if origin.private else None) != to
                or (same_text and origin.passages not in ("", step.passages_digest)),
            }
            step.origin, step.changes = origin, frozenset(what for what, differs in differences.items() if differs)
        return step


def keys_by_name(viewer: Viewer) -> dict[str, str]:
    people = [person for person in Roster.of(viewer).people.values() if person.approved]
    return {fold(name): person.key for person in people for name in (person.alias, person.name) if name}
