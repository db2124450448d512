import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from html import unescape
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger.models import Change
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from rulebook import labels
from rulebook.facts import Describer
from rules.book import BadBook, read_entry

NAME_LENGTH = 80


class Entry(Tracked):
    """One condition, power, item, table or creature."""

    unlisted = frozenset({"key", "kind", "digest"})

    # Unique in its campaign. An archive keeps it.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    # Its section in a rulebook file, such as "conditions".
    kind = models.CharField(max_length=20)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # Its table in a rulebook file, as JSON. It is text because PostgreSQL would reorder an object's keys.
    definition = models.TextField(_("definition"), default="{}")
    # The sum of these tells whether a book that is kept in memory is still the campaign's, even after a void.
    digest = models.BigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("rulebook entry")
        verbose_name_plural = _("rulebook entries")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_per_key"),
            models.UniqueConstraint(fields=["campaign", "kind", "name"], name="one_entry_per_name"),
        ]
        indexes = [models.Index(fields=["campaign", "digest"], name="digests_of_a_book")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.seal()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("rulebook:entry", args=[self.campaign.key, self.key])

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return str(labels.KINDS[values["kind"]].one).lower() if values["kind"] in labels.KINDS else ""

    @classmethod
    def history_change(cls, values: Mapping[str, Any], change: Change) -> str | None:
        if change.field != "definition":
            return None
        try:
            old, new = (read_entry(values["kind"], "?", json.loads(str(one))) for one in (change.before, change.after))
        except (BadBook, KeyError, TypeError, ValueError):  # from an archive that was changed by hand
            return None
        # A change of name has a line of its own.
        differences = Describer().differences(replace(old, name=new.name), new)
        return unescape(strip_tags("; ".join(f"{label}: {before} ⇒ {after}" for label, before, after in differences)))

    def seal(self) -> None:
        """Bring `digest` up to date. It has 48 bits, so that a whole book's add up without overflowing."""
        content = json.dumps([self.key, self.kind, self.name, self.definition]).encode()
        self.digest = int.from_bytes(hashlib.blake2s(content, digest_size=6).digest())

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = json.loads(self.definition)
        return values

    @values.setter
    def values(self, values: dict[str, Any]) -> None:
        self.definition = json.dumps(values, ensure_ascii=False)
