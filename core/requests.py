from django.conf import settings
from django.http import HttpRequest


def origin_of(request: HttpRequest) -> str:
    """The site's address, for links that are opened from elsewhere."""
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


def parameter(request: HttpRequest, name: str) -> str:
    """One value of the query string, without the NUL characters that PostgreSQL refuses."""
    return request.GET.get(name, "").replace("\0", "")
