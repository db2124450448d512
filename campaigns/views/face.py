from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns import access, faces, pictures
from campaigns.access import Viewer
from campaigns.forms import FaceForm
from campaigns.views.decorators import campaign_view
from core.fields import values_of


@campaign_view
def change(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = FaceForm(*sent, initial=values_of(viewer.campaign, "accent", "language"))
    if not viewer.campaign.cover:
        del form.fields["no_cover"]
    if form.is_valid():
        faces.change_face(viewer, **form.cleaned_data)
        messages.success(request, _("Settings saved."))
        return redirect(viewer.campaign)
    context = {
        "tab": "settings",
        "title": _("Cover and colour"),
        "intro": _("They show on the campaign's pages, on its players' home page, in its advert and in its book."),
        "form": form,
        "cancel_url": viewer.campaign.get_absolute_url(),
    }
    return render(request, "campaigns/face.html", context)


@campaign_view
def cover(request: HttpRequest, viewer: Viewer, stem: str) -> HttpResponseBase:
    if stem != viewer.campaign.cover_stem:
        raise Http404
    return pictures.serve(viewer.campaign.cover.name)
