from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST

from accounts.models import User
from core.fields import values_of
from posts.forms.composer import TextField
from recruiting import access
from recruiting.actions import people as actions
from recruiting.forms import ProfileForm


def profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        person = access.person_or_404(request.user, name)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.path)
    shown = access.shown_profile(request.user, person)
    context = {
        "person": person,
        "profile": shown,
        "games": access.public_games(shown),
        "is_blocked": access.blocked_by(request.user).filter(pk=person.pk).exists(),
    }
    return render(request, "recruiting/profile.html", context)


@login_required
def edit(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ProfileForm(request.POST or None, initial=values_of(access.profile_of(user)))
    if form.is_valid():
        actions.save_profile(user, **form.cleaned_data)
        return redirect("recruiting:profile", user.username)
    context = {"title": _("Your profile"), "form": form, "blocked": access.blocked_by(user)}
    return render(request, "recruiting/edit_profile.html", context)


@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    person = access.person_or_404(request.user, name)
    back_to = reverse("recruiting:profile", args=[person.username])
    if request.method == "POST":
        actions.block(cast(User, request.user), person)
        return redirect(back_to)
    context = {
        "title": _("Block %(name)s?") % {"name": person},
        "intro": _(
            "Neither of you can apply to the other's games, and any application between you closes. "
            "You stop seeing their adverts, and they stop seeing your profile. They are not told. "
            "At a table that you share, you still read each other's posts."
        ),
        "submit": pgettext("a person", "Block"),
        "danger": True,
        "cancel_url": back_to,
    }
    return render(request, "campaigns/form.html", context)


@login_required
@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    actions.unblock(cast(User, request.user), TextField().clean(request.POST.get("name")))
    messages.success(request, _("They are not blocked any more."))
    return redirect("recruiting:edit_profile")
