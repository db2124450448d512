from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access

PUBLIC_PER_PAGE = 24


def home(request: HttpRequest) -> HttpResponse:
    # For someone who opened an invitation and then wandered off while signing up.
    invitation = access.invitation_in(request.session)
    if invitation and access.seat_at(invitation.campaign, request.user):
        invitation = None
    context = {
        "seats": access.seats_of(request.user),
        "public": Paginator(access.public_campaigns(request.user), PUBLIC_PER_PAGE).get_page(request.GET.get("page")),
        "invitation": invitation,
    }
    return render(request, "campaigns/home.html", context)
