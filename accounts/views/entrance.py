"""Getting an account, and getting back into it."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import access, actions


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Opening a sign-up link does not spend it: chat apps open every link to show a preview."""
    link = access.live_link(token)
    if link is None:
        return render(request, "account/link_spent.html", status=404)
    if request.user.is_authenticated:
        messages.info(request, _("That link creates a new account, and you are already signed in. It is still unused."))
        return redirect("/")
    request.session[access.LINK_SESSION_KEY] = link.token
    return redirect("account_signup")


class SignupView(allauth.SignupView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "link": access.link_in(self.request.session)}

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)
        except actions.LinkSpent:
            return render(self.request, "account/link_spent.html", status=404)
        except IntegrityError:
            # A double click: the first request took the name after the second had checked it.
            form.add_error("username", _("Someone already has this name. If it is you, sign in."))
            return self.form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not access.can_send_mail():
            return render(request, "account/password_reset_no_mail.html")
        return super().dispatch(request, *args, **kwargs)
