"""Refusing requests that are too large. The error page hands back the text that they held."""

import re
from collections.abc import Callable
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from accounts import rates
from candil import views

# Each piece but the first starts at an escape, so that none is cut in two.
PIECE = re.compile(rb"(?:%[^%]*){1,4096}|[^%]+")


def refusal(request: HttpRequest, who: Callable[[HttpRequest], str]) -> HttpResponse | None:
    """The error response, if the request is too large. Call it before anything else reads the body."""
    length = request.META.get("CONTENT_LENGTH", "")
    if not length.isdecimal() or int(length) <= settings.LONGEST_TEXT:
        return None
    if request.content_type != "multipart/form-data":
        # Decoding so much takes as long as a download does, and anyone can ask for it.
        allowed = not settings.RATE_LIMITS or rates.allow("downloading", who(request))
        return views.too_long(request, _texts_in_body(request) if allowed else [])
    # Only files are larger than that, and only someone with an account has any to send.
    if not request.user.is_authenticated:
        return views.too_large(request, settings.LONGEST_TEXT)
    if int(length) > settings.LARGEST_REQUEST:
        return views.too_large(request, settings.LARGEST_REQUEST)
    try:
        text = sum(len(value.encode()) for _name, values in request.POST.lists() for value in values)
    except RequestDataTooBig:
        return views.too_long(request, [])
    return views.too_long(request, views.texts_to_hand_back(request)) if text > settings.LONGEST_TEXT else None


def _texts_in_body(request: HttpRequest) -> list[str]:
    """Not from `request.POST`: decoded all at once, accented text takes seventy times its size in memory."""
    try:
        fields = [field.partition(b"=") for field in request.body.split(b"&", settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)]
    except RequestDataTooBig:
        return []
    return views.worth_handing_back({_unquoted(name): _unquoted(value) for name, _equals, value in fields})


def _unquoted(value: bytes) -> str:
    pieces = PIECE.finditer(value.replace(b"+", b" "))
    return b"".join(unquote_to_bytes(piece[0]) for piece in pieces).decode(errors="replace")
