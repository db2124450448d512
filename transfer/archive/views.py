from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from jobs.views import start_and_show
from transfer.archive import format
from transfer.forms import LimitedFileField


class ImportForm(forms.Form):
    archive = LimitedFileField(label=gettext_lazy("Archive"), megabytes=format.MAX_UPLOAD_MEGABYTES, accept=".zip")


@require_safe
@campaign_view
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    return start_and_show(request, "export-archive", viewer=viewer)


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        file = form.cleaned_data["archive"]
        # With its size, a file sent twice is not confused with another file of the same name.
        arguments = {"name": file.name, "size": file.size, "site": request.build_absolute_uri("/").removesuffix("/")}
        return start_and_show(request, "import-archive", arguments, upload=file)
    context = {
        "title": _("Import a campaign"),
        "intro": _(
            "Choose the archive that you downloaded from this or another Candil. It becomes a new campaign with you as "
            "its game master, and your players take their seats back by a link. A long one takes a few minutes."
        ),
        "form": form,
        "submit": _("Import"),
        "topic": "archive",
        "cancel_url": reverse("campaigns:home"),
    }
    return render(request, "transfer/upload.html", context)
