from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from core.requests import parameter
from notices.outbox import sending
from notices.push import access, actions, keys
from notices.push.forms import PreferencesForm, SubscriptionForm

# The first word that a User-Agent holds names it: Edge also says Chrome, and Chrome also says Safari.
BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Samsung": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Mac": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


@login_required
def devices(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    chosen = access.preferences(user)
    form = PreferencesForm(chosen, request.POST if "quiet_to" in request.POST else None)
    if key := request.POST.get("remove", "").replace("\0", ""):
        actions.remove(user, key)
    elif key := request.POST.get("test", "").replace("\0", ""):
        sending.ask_for_test(access.devices(user).filter(key=key))
    elif form.is_valid():
        actions.save_preferences(user, form.muted, form.cleaned_data["quiet_from"], form.cleaned_data["quiet_to"])
        messages.success(request, _("Your preferences have been saved."))
    else:
        found = list(access.devices(user))
        context = {
            "form": form,
            "zone": chosen.zone,
            "devices": found,
            "here": access.this_device(user, request.session).first(),
            "testing": any(device.testing for device in found),
        }
        return render(request, "push/devices.html" + ("#list" if parameter(request, "list") else ""), context)
    return redirect("push:devices")


@login_required
def subscription(request: HttpRequest) -> HttpResponse:
    """A browser asks here for the site's key, and then posts the subscription that it made with it."""
    user = cast(User, request.user)
    if request.method != "POST":
        return JsonResponse({"key": keys.public_key()})
    # A browser renews its subscription unasked. That must not bring back a device that was removed.
    if "renewal" in request.POST and not access.this_device(user, request.session).exists():
        return JsonResponse({"on": False})
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": (form.errors.get("endpoint") or form.non_field_errors())[0]}, status=400)
    agent = request.headers.get("User-Agent", "")
    names = (next((name for word, name in table.items() if word in agent), "") for table in (BROWSERS, SYSTEMS))
    actions.subscribe(user, request.session, form.cleaned_data, ", ".join(filter(None, names)), get_language())
    return JsonResponse({"on": True})
