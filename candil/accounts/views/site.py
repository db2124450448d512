"""The owner's page: who may sign up, and help for those who have."""

from typing import cast

from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from candil.accounts import access, actions
from candil.accounts.forms import LinkForm, PasswordForm, SearchForm
from candil.accounts.models import User

ACCOUNTS_A_PAGE = 50


def owner_of(request: HttpRequest) -> User:
    access.require_owner(request.user)
    return cast(User, request.user)


def origin(request: HttpRequest) -> str:
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


@login_required
@never_cache
def site(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    form = LinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        actions.make_link(owner, form.cleaned_data["note"])
        messages.success(request, _("The link is ready. Copy it and send it to one person."))
        return redirect("accounts:site")
    search = SearchForm(request.GET)
    matching = search.cleaned_data["q"] if search.is_valid() else ""
    context = {
        "form": form,
        "origin": origin(request),
        "signup_is_open": access.signup_is_open(),
        "can_send_mail": access.can_send_mail(),
        "links": access.signup_links(owner),
        "matching": matching,
        "accounts": Paginator(access.accounts(owner, matching), ACCOUNTS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "account/site.html", context)


@login_required
@require_POST
def open_signup(request: HttpRequest) -> HttpResponse:
    actions.set_open_signup(owner_of(request), is_open=request.POST.get("open") == "yes")
    return redirect("accounts:site")


@login_required
@require_POST
def revoke_link(request: HttpRequest, pk: int) -> HttpResponse:
    actions.revoke_link(owner_of(request), pk)
    messages.success(request, _("That link no longer works."))
    return redirect("accounts:site")


@login_required
@require_POST
@never_cache
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    account = access.other_account_or_404(owner_of(request), pk)
    url = origin(request) + actions.reset_path(account)
    return render(request, "account/reset_link.html", {"account": account, "url": url})


@login_required
@require_POST
def suspend(request: HttpRequest, pk: int) -> HttpResponse:
    account = actions.set_suspended(owner_of(request), pk, suspended=request.POST.get("suspended") == "yes")
    if account.is_active:
        messages.success(request, _("%(name)s can sign in again.") % {"name": account})
    else:
        messages.success(request, _("%(name)s can no longer sign in. What they wrote stays.") % {"name": account})
    return redirect("accounts:site")


@login_required
@rate_limit(action="change_password")
def make_owner(request: HttpRequest, pk: int) -> HttpResponse:
    owner = owner_of(request)
    account = access.other_account_or_404(owner, pk)
    form = PasswordForm(owner, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/make_owner.html", {"account": account, "form": form})
    actions.make_owner(owner, pk)
    messages.success(request, _("%(name)s is now an owner of the site.") % {"name": account})
    return redirect("accounts:site")
