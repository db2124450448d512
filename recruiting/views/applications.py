from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.access import Viewer
from campaigns.actions import TableError
from recruiting import access, proposals
from recruiting.actions import applications as actions
from recruiting.actions import deciding
from recruiting.forms import AcceptForm, ApplyForm, DecisionForm
from recruiting.models import Application, State
from recruiting.signup import ADVERT_SESSION_KEY
from recruiting.views.thread import ask_to_sign_in, hand_back


def apply(request: HttpRequest, advert_key: str) -> HttpResponse:
    posted = request.method == "POST"
    try:
        advert = access.advert_or_404(request.user, advert_key)
    except Http404:
        if not posted:
            raise
        return hand_back(request, _("This advert is not taking applications."), status=404)
    if not request.user.is_authenticated:
        if posted:
            return ask_to_sign_in(request)
        if not advert.is_open or not access.strangers_may_apply():
            return redirect_to_login(request.path) if advert.is_open else redirect(advert)
        request.session[ADVERT_SESSION_KEY] = advert.key
        return redirect(f"{reverse('account_signup')}?{urlencode({'next': request.path})}")
    request.session.pop(ADVERT_SESSION_KEY, None)
    if not posted and not access.can_apply(request.user, advert):
        return redirect(access.own_application(request.user, advert) or advert)
    form = ApplyForm(request.POST if posted else None, advert)
    if form.is_valid():
        try:
            application = actions.apply(request.user, advert, form.answers)
        except TableError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Your application is sent. You will be told when the game master answers."))
            return redirect(f"{application.get_absolute_url()}#sent")
    return render(request, "recruiting/apply.html", {"advert": advert, "form": form})


@login_required
def accept(request: HttpRequest, application_key: str) -> HttpResponse:
    viewer, application = _to_judge(request, application_key)
    if application.state == State.ACCEPTED:
        return redirect(application)
    form = AcceptForm(request.POST if request.method == "POST" else None, viewer, application)
    if form.is_valid():
        try:
            deciding.accept(viewer, application, form.seating, form.cleaned_data["text"])
        except TableError as error:
            form.add_error(None, str(error))
            # The page that comes back shows the character as it is now.
            form.data = data = request.POST.copy()
            data["seen"] = form.initial["seen"]
        else:
            messages.success(request, _("%(name)s has a seat at the table.") % {"name": application.user})
            return redirect("recruiting:manage", viewer.campaign.key)
    context = {
        "title": _("Give %(name)s a seat") % {"name": application.user},
        "intro": _("They join as a player, and get the story so far."),
        "submit": _("Accept"),
    }
    return _form_page(request, viewer, application, form, context)


@login_required
def waitlist(request: HttpRequest, application_key: str) -> HttpResponse:
    intro = _("You can go on writing to each other, and accept them when a seat comes free.")
    title = _("Put %(name)s on the waiting list")
    return _decide(request, application_key, State.WAITLISTED, title, intro, _("Put on the waiting list"))


@login_required
def decline(request: HttpRequest, application_key: str) -> HttpResponse:
    intro = _("They are told, and the thread closes. You can still accept them later.")
    title = _("Decline the application of %(name)s")
    return _decide(request, application_key, State.DECLINED, title, intro, pgettext("an application", "Decline"))


def _decide(request: HttpRequest, key: str, state: State, title: str, intro: str, submit: str) -> HttpResponse:
    viewer, application = _to_judge(request, key)
    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            deciding.decide(viewer, application, state, form.cleaned_data["text"])
        except TableError as error:
            form.add_error(None, str(error))
        else:
            return redirect("recruiting:manage", viewer.campaign.key)
    context = {"title": title % {"name": application.user}, "intro": intro, "submit": submit}
    return _form_page(request, viewer, application, form, context)


@login_required
def withdraw(request: HttpRequest, application_key: str) -> HttpResponse:
    application = access.application_or_404(request.user, application_key)
    if application.user != request.user:
        raise Http404
    if request.method == "POST":
        actions.withdraw(application.user, application)
        return redirect(application)
    context = {
        "title": _("Withdraw your application?"),
        "intro": _("The game master is told. You can apply again while the advert is open."),
        "submit": _("Withdraw the application"),
        "danger": True,
        "cancel_url": application.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


def _to_judge(request: HttpRequest, key: str) -> tuple[Viewer, Application]:
    application = access.application_or_404(request.user, key)
    if (viewer := access.judge_of(request.user, application)) is None:
        raise Http404
    return viewer, application


def _form_page(
    request: HttpRequest, viewer: Viewer, application: Application, form: DecisionForm, context: dict[str, Any]
) -> HttpResponse:
    context |= {"viewer": viewer, "tab": "table", "form": form, "cancel_url": application.get_absolute_url()}
    if isinstance(form, AcceptForm) and application.character:
        context |= proposals.summary(application)
    return render(request, "recruiting/decide.html", context)
