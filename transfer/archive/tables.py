"""What an archive holds. Every model of the site is either here or left out for a reason."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.adapter import adapter_named
from core.fields import stored_fields
from rules.systems import SYSTEMS

Column = models.Field[Any, Any]


@dataclass(frozen=True, eq=False)
class Table:
    # The table's name in an archive. It must not change when the model is renamed.
    name: str
    label: str
    # The lookup from a row to its campaign.
    path: str
    # Columns that belong to one site, or that importing works out again.
    without: Collection[str] = ()

    @cached_property
    def model(self) -> type[models.Model]:
        return apps.get_model(self.label)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {field.attname: field for field in stored_fields(self.model) if field.name not in self.without}

    @property
    def numbered(self) -> bool:
        """Whether its rows have their own id, instead of a foreign key as their primary key."""
        return "id" in self.columns

    @property
    def tracked(self) -> bool:
        return issubclass(self.model, Tracked)

    def rows(self, campaign: Campaign) -> models.QuerySet[Any]:
        return models.QuerySet(self.model).filter(**{self.path: campaign.pk}).order_by("pk")

    def target(self, name: str) -> "Table | None":
        """The table whose ids this column holds."""
        column = self.columns[name]
        if isinstance(column, models.ForeignKey):
            return BY_LABEL[column.related_model._meta.label_lower]  # type: ignore[union-attr]
        return self if name == "id" else None


def _path_to_campaign(model: Any) -> str:
    """A model's first foreign key leads to its owner: a campaign, a character or a cult."""
    owner = next(column for column in stored_fields(model) if column.is_relation)
    return owner.name if owner.related_model is Campaign else f"{owner.name}__{_path_to_campaign(owner.related_model)}"


_OF_A_CHARACTER = "character__campaign"

# A table comes after every table that its required foreign keys point to.
TABLES = (
    Table("campaign", "campaigns.campaign", "pk", without={"key", "importing_at", "deleted_at"}),
    Table("seats", "campaigns.member", "campaign", without={"key", "user", "replaced_at"}),
    Table("audiences", "campaigns.audience", "campaign", without={"fingerprint"}),
    Table("boundaries", "campaigns.boundary", "campaign"),
    Table("rule-changes", "campaigns.rulechange", "campaign"),
    Table("events", "ledger.event", "campaign", without={"imported"}),
    Table("rolls", "ledger.roll", "event__campaign"),
    Table("rulebook", "rulebook.entry", "campaign"),
    Table("characters", "characters.character", "campaign"),
    Table("languages", "characters.language", _OF_A_CHARACTER),
    Table("counters", "characters.counter", _OF_A_CHARACTER),
    Table("conditions", "characters.bornecondition", _OF_A_CHARACTER),
    Table("powers", "characters.listedpower", _OF_A_CHARACTER),
    Table("beings", "characters.sheetbeing", _OF_A_CHARACTER),
    Table("things", "characters.thing", _OF_A_CHARACTER),
    Table("stash", "characters.stashedthing", "campaign"),
    Table("offers", "characters.offer", "event__campaign"),
    Table("guide-answers", "characters.draft", _OF_A_CHARACTER),
    Table("player-notes", "characters.playernotes", _OF_A_CHARACTER),
    Table("experience-requests", "characters.experiencerequest", _OF_A_CHARACTER),
    *(
        Table(f"{system}-{name}", model._meta.label_lower, _path_to_campaign(model))
        for system in SYSTEMS
        for name, model in adapter_named(system).tables.items()
    ),
    Table("chapters", "posts.chapter", "campaign"),
    Table("scenes", "posts.scene", "campaign"),
    Table("casts", "posts.castmember", "scene__campaign"),
    Table("fights", "posts.fight", "scene__campaign"),
    Table("fighters", "posts.fighter", "fight__scene__campaign"),
    Table("declarations", "posts.declaration", "fight__scene__campaign"),
    Table("clocks", "posts.gameclock", "scene__campaign"),
    Table("maps", "posts.map", "campaign"),
    Table("map-layouts", "posts.layout", "map__campaign"),
    Table("scene-maps", "posts.scenemap", "scene__campaign"),
    Table("tokens", "posts.token", "scene_map__scene__campaign"),
    Table("map-snapshots", "posts.snapshot", "scene__campaign"),
    Table("pins", "posts.pin", "scene__campaign"),
    Table("posts", "posts.post", "scene__campaign", without={"draft_key", "digest"}),
    Table("passages", "posts.passage", "post__scene__campaign"),
    Table("cards", "posts.card", "post__scene__campaign"),
    Table("versions", "posts.version", "post__scene__campaign"),
    Table("pictures", "posts.picture", "campaign"),
    Table("pictures-shown", "posts.picture_posts", "picture__campaign"),
    Table("imports", "transfer.import", "campaign"),
    Table("import-scenes", "transfer.importedscene", "source__campaign"),
    Table("import-names", "transfer.importedname", "source__campaign"),
    Table("import-casts", "transfer.import_casts", "import__campaign"),
    Table("import-pictures", "transfer.import_pictures", "import__campaign"),
    Table("origins", "transfer.origin", "source__campaign"),
    Table("pages", "chronicle.page", "campaign"),
    Table("page-passages", "chronicle.pagepassage", "page__campaign"),
    Table("page-versions", "chronicle.pageversion", "page__campaign"),
    Table("page-pictures", "chronicle.page_pictures", "page__campaign"),
    Table("holdings", "posts.holding", _OF_A_CHARACTER),
    Table("scene-notes", "desk.scenenote", "scene__campaign"),
    Table("planned-scenes", "desk.plannedscene", "campaign"),
    # It arrives with no time set, or a copy of the campaign would play on by itself.
    Table("prepared-posts", "desk.preparedpost", "campaign", without={"publish_at", "failure", "previewed", "doubts"}),
    # It arrives unpublished, since this site's visitors were not the ones that it was written for.
    Table(
        "advert",
        "recruiting.advert",
        "campaign",
        without={"key", "author", "closes_on", "published", "opened_at", "taken_down"},
    ),
    Table("pace", "posts.pace", "campaign"),
    Table("standing-orders", "posts.standingorder", _OF_A_CHARACTER),
    # A deadline from before the move would act for a player who has not yet claimed their seat.
    Table("waits", "posts.awaited", "scene__campaign", without={"deadline", "wake_at", "reminded"}),
    Table("changes", "ledger.change", "event__campaign"),
)
BY_NAME = {table.name: table for table in TABLES}
BY_LABEL = {table.label: table for table in TABLES}

# By model or by app.
LEFT_OUT = {
    "account": "mail addresses belong to a site",
    "accounts": "accounts and passwords belong to a site",
    "admin": "the ledger has every edit",
    "auth": "permissions belong to a site",
    "chats": "a chat's address is a credential",
    "contenttypes": "Django's own",
    "jobs": "they belong to an account",
    "notices": "they belong to an account",
    "push": "devices belong to an account",
    "sessions": "Django's own",
    "campaigns.absence": "it is about a person, and says when they are not at home",
    "campaigns.invitation": "its link is a credential",
    "characters.autosave": "it is about a page that is open in a browser",
    "chronicle.bookmark": "not even the GM sees a member's bookmarks",
    "chronicle.unreadpage": "what someone has yet to read is their own",
    "ledger.ledger": "its sequence is worked out again",
    "posts.addition": "what someone has yet to read is their own",
    "posts.amendment": "it only brings open pages up to date",
    "posts.draft": "not even the GM reads a draft",
    "posts.marker": "how far someone has read is their own",
    "posts.savedroll": "each member's are their own",
    "recruiting.application": "it belongs to the applicant's account",
    "recruiting.block": "it belongs to an account",
    "recruiting.draft": "only its author reads a draft",
    "recruiting.message": "it belongs to the applicant's account",
    "recruiting.picture": "it belongs to the applicant's account",
    "recruiting.profile": "it belongs to an account",
    "recruiting.report": "it belongs to a site",
}
