"""Every form here posts to the one address, so that not even a proxy's log tells who asked for what."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from campaigns import access, safety
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.boundaries import MAX_BOUNDARY, Boundary
from campaigns.views.decorators import campaign_view
from rules.text import composed


class BoundaryForm(forms.Form):
    text = forms.CharField(
        label=_("What would you rather leave out?"),
        max_length=MAX_BOUNDARY,
        help_text=_("It is listed with no name and no date. You owe nobody a reason."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    kind = forms.ChoiceField(
        label=_("It is"), choices=Boundary.Kind.choices, initial=Boundary.Kind.LINE, widget=forms.RadioSelect
    )

    def clean_text(self) -> str:
        if not (text := composed(self.cleaned_data["text"])):
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return text


@campaign_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.role is None:
        raise Http404
    form = BoundaryForm(request.POST if "text" in request.POST else None)
    if request.method == "POST" and _done(request, viewer, form):
        # No message: it would be kept in the session of whoever asked.
        return redirect("campaigns:safety", viewer.campaign.key)
    listed = safety.boundaries(viewer)
    context = {
        "tab": "table",
        "form": form,
        "lines": [boundary for boundary in listed if boundary.kind == Boundary.Kind.LINE],
        "veils": [boundary for boundary in listed if boundary.kind == Boundary.Kind.VEIL],
        "can_manage": access.can_manage(viewer),
    }
    return render(request, "campaigns/safety.html", context)


def _done(request: HttpRequest, viewer: Viewer, form: BoundaryForm) -> bool:
    if "pause" in request.POST:
        safety.ask_for_pause(viewer)
    elif "resume" in request.POST:
        safety.lift_pause(viewer)
    elif "remove" in request.POST:
        safety.remove_boundary(viewer, request.POST["remove"].replace("\0", ""))
    elif not form.is_valid():
        return False
    else:
        try:
            safety.add_boundary(viewer, **form.cleaned_data)
        except TableError as error:
            form.add_error("text", str(error))
    return not form.errors
