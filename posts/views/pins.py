from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns import pictures
from campaigns.access import Viewer, require_gm
from campaigns.views import campaign_view
from posts import access
from posts.actions import pins
from posts.forms.pins import PinForm


@campaign_view
def change(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    require_gm(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    if scene.out_of_character:
        raise Http404
    form = PinForm(access.pin(viewer, scene), *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        pins.pin(viewer, scene, **form.cleaned_data)
        return redirect(scene)
    context = {
        "tab": "scenes",
        "title": _("Pinned note and picture"),
        "intro": _("Everyone who reads “%(scene)s” sees them on arriving.") % {"scene": scene},
        "form": form,
        "cancel_url": scene.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


@campaign_view
def picture(request: HttpRequest, viewer: Viewer, scene_key: str, stem: str) -> HttpResponseBase:
    pin = access.pin(viewer, access.scene_or_404(viewer, scene_key))
    if pin is None or pin.stem != stem:
        raise Http404
    return pictures.serve(pin.picture.name)
