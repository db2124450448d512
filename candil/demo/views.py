"""Entering the demo, changing seats, and the bar that follows the visitor."""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import Resolver404, resolve

from accounts.models import User
from candil.demo.tour import STEPS, Stop
from candil.demo.visitors import GM

View = Callable[[HttpRequest], HttpResponse]
STEP, ARRIVING = "demo_step", "demo_arriving"


def enter(request: HttpRequest, name: str) -> HttpResponse:
    _become(request, name, request.session.get(STEP))
    return _back(request)


def step(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= len(STEPS):
        raise Http404
    stop = Stop.of(STEPS[number - 1].who)
    _become(request, stop.viewer.user.get_username(), number)
    return redirect(STEPS[number - 1].url(stop))


def end_tour(request: HttpRequest) -> HttpResponse:
    request.session[STEP] = None
    return _back(request)


def _become(request: HttpRequest, name: str, number: int | None) -> None:
    # The language is the visitor's, from their browser or its cookie, whichever seat they take.
    User.objects.filter(username=name).update(language="")
    login(request, get_object_or_404(User, username=name))
    request.session.update({STEP: number, ARRIVING: True})


def _back(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("next", "")
    try:
        resolve(page.partition("#")[0].partition("?")[0])
    except Resolver404:
        page = settings.LOGIN_REDIRECT_URL
    return redirect(page)


def tour_bar(get_response: View) -> View:
    """Gives the bar what it shows. Whoever changes seats on a page that the other lacks goes to its campaign."""

    def middleware(request: HttpRequest) -> HttpResponse:
        number = request.session.get(STEP)
        is_page = "text/html" in request.headers.get("Accept", "")
        arriving = is_page and request.session.pop(ARRIVING, False)
        request.demo = {  # type: ignore[attr-defined]
            "is_gm": request.user.get_username() == GM,
            "number": number,
            "steps": len(STEPS),
            "step": number and STEPS[number - 1],
            "arriving": arriving,
        }
        response = get_response(request)
        if arriving and response.status_code in (403, 404, 405):
            campaign = re.match(r"/c/\w+/(?=.)", request.path)
            return redirect(campaign[0] if campaign else settings.LOGIN_REDIRECT_URL)
        return response

    return middleware
