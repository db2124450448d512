"""What the files that a campaign is downloaded as have in common."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.text import slugify

from campaigns.models import Campaign


def file_name(campaign: Campaign, extension: str) -> str:
    return f"{slugify(campaign.name) or 'candil'}.{extension}"


def origin_of(request: HttpRequest) -> str:
    """The site's address, for the links in a file."""
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
