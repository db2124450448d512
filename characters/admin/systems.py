from importlib import import_module
from typing import Any

from campaigns.models import Campaign


def sheet_inlines(campaign: Campaign) -> list[Any]:
    return list(import_module(f"characters.{campaign.system}.admin").SHEET)


def house_inlines(campaign: Campaign) -> list[Any]:
    return list(import_module(f"characters.{campaign.system}.admin").HOUSE)
