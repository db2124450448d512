from typing import cast

from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n

from accounts import access, actions
from accounts.forms import EmailForm, PreferencesForm
from accounts.models import User


def browser_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    initial = {"language": user.language, "time_zone": user.time_zone}
    form = PreferencesForm(request.POST or None, initial=initial)
    if not form.is_valid():
        confirmed = access.with_confirmed_email().filter(pk=user.pk).exists()
        context = {"form": form, "can_mail": access.can_send_mail(), "confirmed": confirmed}
        return render(request, "account/preferences.html", context)
    actions.save_preferences(user, **form.cleaned_data)
    response = redirect("accounts:preferences")
    # The cookie keeps the choice after signing out, and an old one would hide the browser's language.
    if user.language:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, user.language, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    with translation.override(user.language or browser_language(request)):
        messages.success(request, _("Your preferences have been saved."))
    return response


@login_required
@rate_limit(action="change_password")
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    actions.change_email(user, form.cleaned_data["email"])
    messages.success(request, _("Your email has been saved."))
    return redirect("accounts:preferences")


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's switch, which also remembers the choice in the account."""
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        actions.choose_language(request.user, language)
    return i18n.set_language(request)
