from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import access as account_access
from accounts.views.site import owner_of
from campaigns import access as campaign_access
from campaigns import faces, pictures
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views.decorators import campaign_view, under_lock
from core.fields import values_of
from core.requests import origin_of
from recruiting import access, unfurling
from recruiting.actions import adverts as actions
from recruiting.forms import AdvertForm
from recruiting.models import PENDING, Advert, State

ANSWERED_A_PAGE = 30


def advert(request: HttpRequest, advert_key: str) -> HttpResponse:
    found = access.advert_or_404(request.user, advert_key)
    context = {
        "advert": found,
        "campaign": found.campaign,
        "gms": access.gms_of(found.campaign),
        "origin": origin_of(request),
        "seat": campaign_access.seat_at(found.campaign, request.user),
        "runs_it": access.as_gm(request.user, found.campaign) is not None,
        "application": access.own_application(request.user, found),
        "can_apply": access.can_apply(request.user, found),
        "strangers_may_apply": access.strangers_may_apply(),
    }
    return render(request, "recruiting/advert.html", context)


def cover(request: HttpRequest, advert_key: str, stem: str) -> HttpResponseBase:
    campaign = access.advert_or_404(request.user, advert_key).campaign
    if stem != campaign.cover_stem:
        raise Http404
    return pictures.serve(campaign.cover.name)


def preview(request: HttpRequest, advert_key: str) -> HttpResponse:
    campaign = access.advert_or_404(request.user, advert_key).campaign
    name = campaign.cover.name if campaign.cover and default_storage.exists(campaign.cover.name) else ""
    return HttpResponse(unfurling.preview(name, campaign.accent), content_type="image/jpeg")


@campaign_view
def manage(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The GM's page: how the advert stands, and its applications."""
    if (found := access.advert_of(viewer)) is None:
        return redirect("recruiting:edit_advert", viewer.campaign.key)
    if request.method == "POST":
        try:
            actions.save_advert(viewer, published=request.POST.get("published") == "yes")
        except TableError as error:
            messages.error(request, str(error))
        return redirect("recruiting:manage", viewer.campaign.key)
    applications = access.applications_to(viewer)
    answered = applications.exclude(state__in=PENDING).reverse()
    context = {
        "tab": "table",
        "advert": found,
        "origin": origin_of(request),
        "only_accounts": not (account_access.signup_is_open() or access.adverts_make_accounts()),
        "waiting": applications.filter(state=State.WAITING),
        "waitlisted": applications.filter(state=State.WAITLISTED),
        "answered": Paginator(answered, ANSWERED_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "recruiting/manage.html", context)


@campaign_view
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    campaign_access.require_gm(viewer)
    if upload := request.FILES.get("cover"):
        pictures.PictureField.redraw_early(upload)
    return _edit(request, viewer)


@under_lock
def _edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, stored = viewer.campaign, access.advert_of(viewer)
    initial: dict[str, Any] = values_of(stored or Advert(text=campaign.description))
    initial |= values_of(campaign, "accent", "language")
    form = AdvertForm(*((request.POST, request.FILES) if request.method == "POST" else ()), initial=initial)
    if not campaign.cover:
        del form.fields["no_cover"]
    if form.is_valid():
        fields = dict(form.cleaned_data) | ({"published": True} if "publish" in request.POST else {})
        face = {name: fields.pop(name) for name in form.FACE if name in fields}
        try:
            with transaction.atomic():
                actions.save_advert(viewer, **fields)
                faces.change_face(viewer, **face)
        except TableError as error:
            form.add_error(None, str(error))
        else:
            return redirect(reverse("recruiting:manage", args=[campaign.key]) + "#sent")
    return render(request, "recruiting/edit_advert.html", {"tab": "table", "form": form, "advert": stored})


@login_required
@require_POST
def allow_signup(request: HttpRequest) -> HttpResponse:
    actions.set_advert_signup(owner_of(request), allowed=request.POST.get("allowed") == "yes")
    return redirect("accounts:site")
