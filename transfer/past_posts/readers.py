"""From the names in a file to the characters who read a secret."""

from collections.abc import Iterable, Iterator, Mapping

from django.utils.translation import gettext as _

from rules.refusals import Refused
from rules.tags.names import Named
from rules.tags.who import parse_group
from rules.text import fold
from transfer.past_posts.converted import PastPost
from transfer.past_posts.problems import at_row
from transfer.past_posts.rows import NARRATORS, names_in

Keys = frozenset[str]


class Directory:
    def __init__(self, keys: Mapping[str, str], party: Keys = frozenset()) -> None:
        """`keys` is by folded name. An empty key is the GM."""
        self.among = [Named(key, name) for name, key in (dict.fromkeys(NARRATORS, "") | dict(keys)).items()]
        self.party = party
        self.memo: dict[str, Keys | None] = {"": frozenset()}

    def named_in(self, typed: str) -> Keys | None:
        """The characters in a list. None if one of them is unknown."""
        if (typed := typed.strip()) not in self.memo:
            self.memo[typed] = self._parsed(typed.replace(";", ","))
            if self.memo[typed] is None:
                self.memo[typed] = self._parsed(", ".join(names_in(typed)))
        return self.memo[typed]

    def _parsed(self, typed: str) -> Keys | None:
        try:
            group = parse_group(typed, self.among, prefixes=False)
        except Refused:
            return None
        return frozenset(one.id for one in group.named if one.id) | (self.party if group.everyone else frozenset())

    def readers(self, lists: Iterable[str], speaker: str) -> Keys:
        """Those who are in every list. Whoever plays the speaker reads what she said, even to the GM alone."""
        groups = [self.named_in(typed) for typed in lists]
        known = [group for group in groups if group is not None]
        if len(known) < len(groups):
            return frozenset()
        return frozenset.intersection(*known) | ({speaker} if speaker else frozenset())

    def strangers(self, past_posts: Iterable[PastPost]) -> dict[str, str]:
        """The readers who are nobody here, as typed, by folded name."""
        lists = dict.fromkeys(
            typed for past_post in past_posts for typed in past_post.lists if self.named_in(typed) is None
        )
        return {fold(name): name for typed in lists for name in names_in(typed) if self.named_in(name) is None}

    def warnings(self, past_posts: Iterable[PastPost]) -> Iterator[str]:
        message = _("“%(names)s” names someone who is not a character here, so only you will read that secret.")
        for past_post in past_posts:
            for typed in past_post.lists:
                if self.named_in(typed) is None:
                    yield at_row(past_post.row.found.row, message % {"names": typed})
