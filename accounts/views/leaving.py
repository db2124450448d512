"""Taking one's data away, and going."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import leaving
from accounts.forms import PasswordForm
from accounts.models import User
from campaigns.actions import TableError
from jobs.views import start_and_show


@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return start_and_show(request, "export-own-data")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    run_alone, only_owner = leaving.run_alone(user), leaving.is_only_owner(user)
    if run_alone or only_owner:
        return render(request, "account/delete_first.html", {"run_alone": run_alone, "only_owner": only_owner})
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"confirmation": form})
    try:
        leaving.delete_account(user)
    except TableError:
        # The other GM or owner has just gone. The page now says so.
        return redirect("accounts:delete")
    auth.logout(request)
    messages.success(request, _("Your account has been deleted. Thank you for playing."))
    return redirect("/")
