from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.ids import new_key
from posts.models import Voice
from rules.refusals import Refusal
from rules.text import digest_of


@dataclass(frozen=True)
class Writing:
    """A post as its composer sends it."""

    text: str
    # A character's key, "narrator" or "self".
    voice: str = Voice.ONESELF
    # The addressees, by character key. None is the whole scene; an empty set is the GM alone.
    to: frozenset[str] | None = None
    # A one-use key, so that sending twice posts once.
    key: str = field(default_factory=new_key)
    # What the author had in front of them: the round (0 outside a fight) and the last post. None is not checked.
    round: int | None = None
    seen: str | None = None
    # The author has said yes to what was legal but probably not meant.
    confirmed: bool = False
    # The id of this version of the draft, and the ids of those that its author has seen. None is not checked.
    revision: str = field(default_factory=new_key)
    follows: tuple[str, ...] | None = None
    # The characters that it names as next, by key.
    next: frozenset[str] = frozenset()
    # The `snapshot` of the draft as this tab last got it from the server. It tells which parts were changed here.
    base: str = ""
    # Whom the last preview named for each private passage, as `Plan.previewed` writes it.
    previewed: frozenset[str] = frozenset()

    @property
    def speaker(self) -> str | None:
        return None if self.voice in Voice.values else self.voice

    @property
    def digest(self) -> str:
        return digest_of(" ".join(self.text.split()))

    @property
    def snapshot(self) -> str:
        return " ".join(self._digests().values())

    def changed_since(self, snapshot: str) -> set[str]:
        return {part for part, digest in self._digests().items() if digest not in snapshot.split()}

    def _digests(self) -> dict[str, str]:
        to = None if self.to is None else sorted(self.to)
        parts = {"text": self.text, "voice": str(self.voice), "to": to, "next": sorted(self.next)}
        return {part: digest_of(repr((part, value))) for part, value in parts.items()}


class PostRefused(Exception):
    """No die was rolled and nothing was stored. If there are only doubts, the author may confirm and send again."""

    def __init__(self, mistakes: Sequence[Refusal] = (), doubts: Sequence[Refusal] = ()) -> None:
        super().__init__(*mistakes, *doubts)
        self.mistakes, self.doubts = tuple(mistakes), tuple(doubts)
