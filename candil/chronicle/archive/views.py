import tempfile

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from candil.chronicle.archive import format
from candil.chronicle.archive.exporting import export_campaign
from candil.chronicle.archive.importing import import_campaign
from candil.chronicle.files import LimitedFileField, download


class ImportForm(forms.Form):
    archive = LimitedFileField(label=gettext_lazy("Archive"), megabytes=format.MAX_UPLOAD_MEGABYTES, accept=".zip")


@require_safe
@campaign_view
def export(request: HttpRequest, viewer: Viewer) -> FileResponse:
    access.require_gm(viewer)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    export_campaign(viewer, file)
    return download(file, viewer.campaign, "candil.zip", "application/zip")


@login_required
def bring_in(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            imported = import_campaign(request.user, form.cleaned_data["archive"])
        except format.ArchiveError as error:
            form.add_error("archive", str(error))
        else:
            messages.success(request, _("%(campaign)s has been imported.") % {"campaign": imported.campaign})
            if imported.unexplained:
                messages.warning(request, _("Some sheets do not match their history. Was the archive edited?"))
            return redirect("campaigns:table", imported.campaign.key)
    context = {
        "title": _("Import a campaign"),
        "intro": _(
            "Choose the archive that you downloaded from this or another Candil. It becomes a new campaign with you as "
            "its game master, and your players take their seats back by a link. A long one takes a few minutes."
        ),
        "form": form,
        "submit": _("Import"),
        "cancel_url": reverse("campaigns:home"),
    }
    return render(request, "chronicle/upload.html", context)
