"""The owner's page: who may sign up, and help for those who have."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import access, actions, mail_health
from accounts.forms import LinkForm, SearchForm
from accounts.models import User
from core.requests import origin_of

ACCOUNTS_A_PAGE = 50


def owner_of(request: HttpRequest) -> User:
    access.require_owner(request.user)
    return cast(User, request.user)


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
    accounts = Paginator(access.accounts(owner, matching), ACCOUNTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "origin": origin_of(request),
        "signup_is_open": access.signup_is_open(),
        "can_send_mail": access.can_send_mail(),
        "links": access.signup_links(owner),
        "matching": matching,
        "accounts": accounts,
        "manageable": [account for account in accounts if access.can_manage(owner, account)],
        "can_step_down": access.can_step_down(owner),
        "mail_failure": mail_health.failure() if access.can_send_mail() else None,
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
