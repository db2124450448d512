"""The one audience model, for scenes, posts, passages and rolls.

No audience (None) means everyone who can read the place. The GM is in every audience.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models

from rules.text import digest_of


@dataclass(frozen=True)
class Readers:
    """A set of characters and members, by key. A secret for a character is read by whoever plays her."""

    characters: frozenset[str] = frozenset()
    members: frozenset[str] = frozenset()

    def __or__(self, other: "Readers") -> "Readers":
        return Readers(self.characters | other.characters, self.members | other.members)

    def overlaps(self, other: "Readers") -> bool:
        return not (self.characters.isdisjoint(other.characters) and self.members.isdisjoint(other.members))

    @property
    def fingerprint(self) -> str:
        return digest_of(repr((sorted(self.characters), sorted(self.members))), 64)


GM_ALONE = Readers()


def union_of(audiences: Iterable[Readers | None]) -> Readers | None:
    """The readers who are in any of the audiences. None, which means everyone, absorbs the rest."""
    readers = GM_ALONE
    for audience in audiences:
        if audience is None:
            return None
        readers |= audience
    return readers


def characters_within(some: Readers | None, others: Readers | None) -> bool:
    """Whether every character in the first is in the second. None means everyone."""
    return others is None or (some is not None and some.characters <= others.characters)


class Audience(models.Model):
    """A set of readers. Rows never change and equal sets share one, so a campaign has few and a page reads them all.

    Revealing something points it at a wider row.
    """

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="audiences")
    characters = models.JSONField(default=list)
    members = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "fingerprint"], name="one_row_per_audience")]

    def __str__(self) -> str:
        return " ".join([*self.characters, *self.members])

    @property
    def readers(self) -> Readers:
        return Readers(frozenset(self.characters), frozenset(self.members))

    @classmethod
    def of(cls, campaign_id: int, readers: Readers | None) -> "Audience | None":
        if readers is None:
            return None
        lists = {"characters": sorted(readers.characters), "members": sorted(readers.members)}
        return cls.objects.get_or_create(campaign_id=campaign_id, fingerprint=readers.fingerprint, defaults=lists)[0]


def readers_of(audience: Audience | None) -> Readers | None:
    return audience.readers if audience else None
