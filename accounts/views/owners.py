"""What an owner does to one account. Whatever could take it from its holder asks for the owner's password."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import access, owners
from accounts.forms import PasswordForm
from accounts.views.site import owner_of
from core.requests import origin_of


@login_required
@never_cache
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    owner = owner_of(request)
    account = access.other_account_or_404(owner, pk)
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/make_reset_link.html", {"account": account, "form": form})
    url = origin_of(request) + owners.make_reset_link(owner, pk)
    return render(request, "account/reset_link.html", {"account": account, "url": url})


@login_required
def suspend(request: HttpRequest, pk: int) -> HttpResponse:
    owner = owner_of(request)
    account = access.other_account_or_404(owner, pk)
    if request.POST.get("suspended") == "no":
        owners.set_suspended(owner, pk, suspended=False)
        messages.success(request, _("%(name)s can sign in again.") % {"name": account})
        return redirect("accounts:site")
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/suspend.html", {"account": account, "form": form})
    owners.set_suspended(owner, pk, suspended=True)
    messages.success(request, _("%(name)s can no longer sign in. What they wrote stays.") % {"name": account})
    return redirect("accounts:site")


@login_required
def make_owner(request: HttpRequest, pk: int) -> HttpResponse:
    owner = owner_of(request)
    account = access.other_account_or_404(owner, pk)
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/make_owner.html", {"account": account, "form": form})
    owners.make_owner(owner, pk)
    messages.success(request, _("%(name)s is now an owner of the site.") % {"name": account})
    return redirect("accounts:site")


@login_required
def unmake_owner(request: HttpRequest, pk: int) -> HttpResponse:
    owner = owner_of(request)
    account = access.removable_owner_or_404(owner, pk)
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/unmake_owner.html", {"account": account, "form": form})
    owners.unmake_owner(owner, pk)
    messages.success(request, _("%(name)s is no longer an owner of the site.") % {"name": account})
    return redirect("campaigns:home" if account == owner else "accounts:site")
