"""The front door, and the lists of games that seek players or are open to read."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import access as account_access
from campaigns.access import invitation_in
from notices import home as news
from posts.forms.composer import TextField
from recruiting import access, listing, sample
from rules.dice import ScriptedDice, SystemDice


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return news.home(request) if request.user.is_authenticated else _front_door(request, {})


def games(request: HttpRequest) -> HttpResponse:
    return render(request, "recruiting/games.html", listing.lists(request))


def try_a_roll(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("campaigns:home")
    example = sample.EXAMPLES.get(request.POST.get("example", ""))
    tried: dict[str, Any] = {"text": str(example[1]) if example else TextField().clean(request.POST.get("text"))}
    try:
        tried["html"] = sample.post_html(tried["text"], SystemDice())
    except ValidationError as refusal:
        tried["refusal"] = refusal.message
    if "HX-Request" in request.headers:
        return render(request, "recruiting/sample.html#try", {"tried": tried, "examples": sample.EXAMPLES})
    return _front_door(request, tried)


def _front_door(request: HttpRequest, tried: dict[str, Any]) -> HttpResponse:
    context = {
        "invitation": invitation_in(request.session),
        "signup_is_open": account_access.signup_is_open(),
        "strangers_may_apply": access.strangers_may_apply(),
        "has_owner": account_access.has_owner(),
        "opening": sample.post_html(str(sample.OPENING), ScriptedDice(sample.OPENING_DICE)),
        "examples": sample.EXAMPLES,
        "tried": tried or {"text": sample.EXAMPLES["search"][1]},
    }
    return render(request, "recruiting/door.html", context | listing.lists(request))
