"""What tiles, adverts and books call a campaign's game, and finding campaigns by it."""

from django.db.models import JSONField, QuerySet
from django.db.models.functions import Cast

from campaigns.models import Campaign
from characters.custom.storage import read
from rulebook.labels import localized
from rulebook.packs import packs_for
from rules.custom.reading import FREE_FORM

STARTERS = ("free-form", "d20", "percentile", "2d6", "fate")


def game_name(campaign: Campaign) -> str:
    """Lists save a query for each campaign by selecting its `custom_game`."""
    game = read(campaign.custom_game.definition) if hasattr(campaign, "custom_game") else FREE_FORM
    name = game.say(game.sheet_table.name)
    return localized(packs_for("custom")["free-form"].title if game.free_form and not name else name)


def campaigns_of(starter: str) -> QuerySet[Campaign]:
    """Those whose game goes by that starter's name."""
    campaigns = Campaign.objects.filter(system="custom").alias(game=Cast("custom_game__definition", JSONField()))
    if starter == "free-form":
        return campaigns.filter(game__sheet__isnull=True) | campaigns.filter(game__sheet={})
    return campaigns.filter(game__sheet__name__in=packs_for("custom")[starter].title.spellings)
