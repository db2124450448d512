"""What the files that a campaign is downloaded as have in common."""

from django.utils.text import slugify

from campaigns.models import Campaign


def file_name(campaign: Campaign, extension: str) -> str:
    return f"{slugify(campaign.name) or 'candil'}.{extension}"
