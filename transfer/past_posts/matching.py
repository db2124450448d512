"""Telling which rows of a file are posts that an earlier import added, though they may have been corrected since.

The rules run from the surest to the least sure. The looser ones apply only to an earlier import that this file largely
repeats: in a file of new posts, a second "Nods." is a second post.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from functools import cache
from itertools import islice, pairwise

from campaigns.ids import ALPHABET, KEY_LENGTH
from posts.models import Post
from rules.text import digest_of, fold
from transfer.models import DIGEST_LENGTH, Origin
from transfer.past_posts.converted import PastPost
from transfer.past_posts.rows import PostRow

# How alike two texts are, from 0 to 1, if one mends a typo in the other, and if it rewords it.
TYPO, REWORDED = 0.9, 0.6
# A file may give thousands of posts the same day.
MOST_TRIED = 20
LONGEST_COMPARED = 1000


def digest(*values: object) -> str:
    return digest_of(repr(values), DIGEST_LENGTH)


@dataclass(frozen=True, slots=True)
class Marks:
    """What a row is known by. Its `Origin` stores them under the same names."""

    outside_id: str
    name: str
    text: str
    typed_date: str
    above: str
    below: str
    moment: datetime


def marks_of(rows: Sequence[PostRow]) -> list[Marks]:
    """For the rows of one scene, in the file's order."""
    texts = ["", *(digest(row.found.text, [name for name, _address in row.found.attachments]) for row in rows), ""]
    return [
        Marks(
            row.found.id and digest(row.found.id),
            digest(fold(row.name)),
            texts[at + 1],
            digest(str(row.found.date)),
            above=texts[at],
            below=texts[at + 2],
            moment=row.moment,
        )
        for at, row in enumerate(rows)
    ]


def old_fingerprints(rows: Sequence[PostRow]) -> Iterator[tuple[str, PostRow]]:
    """All that Candil 0.1 stored of each row that it imported."""
    seen: Counter[str] = Counter()
    for row in sorted(rows, key=lambda row: row.moment):
        parts = (fold(row.scene), fold(row.name), row.found.unstyled or row.found.text)
        whole = digest_of(repr(parts), 64)
        seen[whole] += 1
        number = int(digest_of(f"{whole} {seen[whole]}", 64), 16)
        yield "".join(ALPHABET[number // len(ALPHABET) ** at % len(ALPHABET)] for at in range(KEY_LENGTH)), row


def complete_old(origins: Sequence[Origin], rows: Sequence[PostRow], marks: Sequence[Marks]) -> None:
    """In memory, give the origins that are only a fingerprint the marks of the row that has it."""
    if old := [origin for origin in origins if not origin.name]:
        marks_by_row = {id(row): one for row, one in zip(rows, marks, strict=True)}
        known = {fingerprint: marks_by_row[id(row)] for fingerprint, row in old_fingerprints(rows)}
        for origin in old:
            if same := known.get(origin.text):
                origin.name, origin.text = same.name, same.text
        for before, after in pairwise(old):
            before.below, after.above = after.text, before.text


class Matcher:
    """Pairs the rows of one scene with the last origins of its imported posts."""

    def __init__(self, past_posts: Sequence[PastPost], marks: Sequence[Marks], origins: Sequence[Origin]) -> None:
        self.past_posts, self.marks, self.origins = past_posts, marks, origins
        self.pairs: dict[int, Origin] = {}
        self.taken: set[int] = set()
        self.repeated = self._repeated_imports()
        self.stored_text = cache(lambda pk: Post.objects.values_list("text", flat=True).get(pk=pk))

    def run(self) -> dict[int, Origin]:
        """By the row's index."""
        self._pair(lambda one: one.outside_id or None)
        self._pair(lambda one: (one.name, one.text, one.moment))
        # Another answer about the day and the month, or another time zone.
        self._pair(lambda one: (one.name, one.text, one.typed_date))
        self._pair(lambda one: (one.text, one.moment), self._has_another_speaker)
        self._pair(lambda one: (one.name, one.text), self._has_another_date)
        self._pair(lambda one: (one.name, one.moment), self._has_a_typo_mended)
        self._pair(lambda one: one.above or None, self._is_rewritten_in_place)
        self._pair(lambda one: one.below or None, self._is_rewritten_in_place)
        self._pair(lambda one: one.moment, self._has_another_text)
        self._pair(lambda one: one.typed_date or None, self._has_another_text)
        return self.pairs

    def left_over(self) -> list[Origin]:
        """After `run`, those of the imports that this file repeats whose rows are no longer in it."""
        return [one for one in self.origins if one.pk not in self.taken and one.source_id in self.repeated]

    def _pair(
        self, key: Callable[[Marks | Origin], Hashable], fits: Callable[[int, Origin], bool] = lambda at, origin: True
    ) -> None:
        waiting: dict[Hashable, deque[Origin]] = defaultdict(deque)
        for origin in self.origins:
            if origin.pk not in self.taken and key(origin) is not None:
                waiting[key(origin)].append(origin)
        for at, marks in enumerate(self.marks):
            candidates = waiting.get(key(marks), deque()) if at not in self.pairs else deque()
            for origin in list(islice(candidates, MOST_TRIED)):
                ids = {marks.outside_id, origin.outside_id} - {""}
                if len(ids) < 2 and fits(at, origin):
                    self.pairs[at] = origin
                    self.taken.add(origin.pk)
                    candidates.remove(origin)
                    break

    def _repeated_imports(self) -> set[int]:
        """Those of which this file has at least half the texts, or half the times."""
        texts = {one.text for one in self.marks}
        moments = {one.moment for at, one in enumerate(self.marks) if self._has_time(at)}
        balance: Counter[int] = Counter()
        for origin in self.origins:
            balance[origin.source_id] += 1 if origin.text in texts or origin.moment in moments else -1
        return {source for source, count in balance.items() if count >= 0}

    def _has_time(self, at: int) -> bool:
        typed = str(self.past_posts[at].row.found.date)
        return typed.isdecimal() or (":" in typed and not typed.endswith((" 00:00:00", " 00:00")))

    def _is_by_hand(self, at: int, origin: Origin) -> bool:
        """Whether someone may have corrected this row. Discord's dates and messages are as it sent them."""
        return origin.source_id in self.repeated and self.past_posts[at].row.found.dialect != "discord"

    def _neighbours(self, at: int, origin: Origin) -> int:
        marks = self.marks[at]
        return ("" != marks.above == origin.above) + ("" != marks.below == origin.below)

    def _likeness(self, at: int, origin: Origin) -> float:
        new, old = self.past_posts[at].text, self.stored_text(origin.post_id)
        return SequenceMatcher(None, new[:LONGEST_COMPARED], old[:LONGEST_COMPARED], autojunk=False).ratio()

    def _has_another_speaker(self, at: int, origin: Origin) -> bool:
        return self._has_time(at) or origin.source_id in self.repeated

    def _has_another_date(self, at: int, origin: Origin) -> bool:
        # Candil 0.1 did not store the date as typed, so all that shows a swap of day and month is that the year stays.
        swapped = not origin.typed_date and origin.moment.year == self.marks[at].moment.year
        return self._is_by_hand(at, origin) and (swapped or self._neighbours(at, origin) > 0)

    def _has_a_typo_mended(self, at: int, origin: Origin) -> bool:
        return self._likeness(at, origin) >= TYPO

    def _is_rewritten_in_place(self, at: int, origin: Origin) -> bool:
        marks = self.marks[at]
        same = (origin.name in ("", marks.name)) + (marks.moment == origin.moment) + (marks.text == origin.text)
        if not self._is_by_hand(at, origin):
            return False
        return same + self._neighbours(at, origin) > 2 or (same > 0 and self._likeness(at, origin) >= TYPO)

    def _has_another_text(self, at: int, origin: Origin) -> bool:
        repeated, timed = origin.source_id in self.repeated, self._has_time(at)
        if origin.name not in ("", self.marks[at].name):
            return repeated and self._likeness(at, origin) >= TYPO
        return (repeated and timed) or self._likeness(at, origin) >= (REWORDED if repeated or timed else TYPO)
