"""The pages of a campaign's cults."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view, under_lock
from characters.hitos import access, actions
from characters.hitos.forms import STEPS, ChangeCultForm, FoundingForm
from characters.roster import Roster
from rulebook.labels import localized
from rules.hitos import SYSTEM
from rules.hitos.traits import CULT_ATTRIBUTES


@campaign_view
def cults(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"tab": "characters", "cults": access.cults(viewer), "can_found": access.can_found(viewer)}
    return render(request, "characters/hitos/cults.html", context)


@campaign_view
def cult(request: HttpRequest, viewer: Viewer, cult_key: str) -> HttpResponse:
    cult, roster = access.cult_or_404(viewer, cult_key), Roster.of(viewer)
    own = set(access.own_characters(viewer).values_list("key", flat=True))
    context = {
        "tab": "characters",
        "cult": cult,
        "attributes": [(localized(trait.name), getattr(cult, trait.key)) for trait in CULT_ATTRIBUTES],
        "members": [
            {"key": key, "name": roster.name(key), "portrait": roster.portrait_url(key), "own": key in own}
            for key in access.members(viewer, cult).values_list("key", flat=True)
        ],
        "candidates": access.candidates(viewer, cult),
        "can_manage": campaign_access.can_manage(viewer),
    }
    return render(request, "characters/hitos/cult.html", context)


@campaign_view
def found(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_system(viewer)
    if not access.can_found(viewer):
        raise Http404
    budget = viewer.campaign.options.get(
        "cult_points", next(s.default for s in SYSTEM.switches if s.key == "cult_points")
    )
    form = FoundingForm(request.POST or None, budget=budget, gm=viewer.is_gm)
    if request.headers.get("HX-Request"):
        return render(request, "characters/hitos/found.html#budget", {"form": form})
    asked = next((at for at in range(len(STEPS) + 1) if request.POST.get("step") == str(at)), 0)
    if asked == len(STEPS) and form.is_valid():
        cult = actions.found(viewer, form.cleaned_data["key"], form.columns, form.cleaned_data["hitos"])
        messages.success(request, _("%(name)s is founded. Now it needs members.") % {"name": cult.name})
        return redirect(cult)
    wrong = form.first_wrong_step()
    step = min(asked, len(STEPS) - 1 if wrong is None else wrong)
    if step == asked:
        # A step that has not been tried yet shows no errors.
        form.errors.clear()
    title, intro, names = STEPS[step]
    context = {
        "tab": "characters",
        "form": form,
        "steps": [title for title, *_rest in STEPS],
        "step": step,
        "title": title,
        "intro": intro,
        "names": names,
        "last": step == len(STEPS) - 1,
    }
    return render(request, "characters/hitos/found.html", context)


@campaign_view
@under_lock
def change(request: HttpRequest, viewer: Viewer, cult_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    cult = access.cult_or_404(viewer, cult_key)
    context = {"tab": "characters", "title": cult.name, "cancel_url": cult.get_absolute_url()}
    hitos = "\n".join(hito.text for hito in cult.hitos.all())
    form = ChangeCultForm(request.POST or None, instance=cult, initial={"hitos": hitos})
    if form.is_valid():
        actions.change(viewer, cult, form.columns, form.cleaned_data["hitos"])
        return redirect(cult)
    return render(request, "campaigns/form.html", {**context, "form": form})


@require_POST
@campaign_view
def join(request: HttpRequest, viewer: Viewer, cult_key: str) -> HttpResponse:
    cult = access.cult_or_404(viewer, cult_key)
    actions.join(viewer, cult, _character_key(request, viewer))
    return redirect(cult)


@require_POST
@campaign_view
def leave(request: HttpRequest, viewer: Viewer, cult_key: str) -> HttpResponse:
    cult = access.cult_or_404(viewer, cult_key)
    actions.leave(viewer, cult, _character_key(request, viewer))
    # Leaving a closed cult can put it out of sight.
    if access.cults(viewer).filter(pk=cult.pk).exists():
        return redirect(cult)
    return redirect("characters:hitos:cults", viewer.campaign.key)


def _character_key(request: HttpRequest, viewer: Viewer) -> str:
    key = request.POST.get("character", "")
    if not Roster.of(viewer).knows(key):
        raise Http404
    return key
