"""Backups on the owner's page."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts import history
from accounts.forms import PasswordForm
from accounts.views.site import owner_of
from candil.backups import daily
from core import files


@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    owner = owner_of(request)
    if not (backup := daily.latest()):
        raise Http404
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "backups/download.html", {"form": form, "backup": backup})
    history.record(owner, history.Kind.BACKUP_DOWNLOADED, by=owner)
    return files.shared().download(backup.path, backup.path.name, "application/zip")
