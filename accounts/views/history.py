from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import access, history
from accounts.models import User

EVENTS_A_PAGE = 50


@login_required
def own(request: HttpRequest) -> HttpResponse:
    events = Paginator(history.of(cast(User, request.user)), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "account/history.html", {"events": events})


@login_required
def site(request: HttpRequest) -> HttpResponse:
    access.require_owner(request.user)
    events = Paginator(history.of_the_site(), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "account/history.html", {"events": events, "whole_site": True})
