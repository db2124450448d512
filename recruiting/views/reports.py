from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import access as account_access
from accounts.models import User
from accounts.views.site import owner_of
from campaigns import pictures
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views import campaign_view
from posts import access as post_access
from recruiting import access, evidence
from recruiting.actions import reports as actions
from recruiting.evidence import Evidence
from recruiting.forms import ReportForm

REPORTS_A_PAGE = 20
OWNERS_CHOICES = {"dismiss": actions.dismiss, "take_down": actions.take_down, "allow": actions.allow_advert}


@login_required
@campaign_view
def of_post(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = post_access.scene_or_404(viewer, scene_key)
    post = post_access.post_or_404(viewer, scene, post_key)
    back_to = reverse("posts:post", args=[viewer.campaign.key, scene.key, post.key])
    return _report(request, evidence.of_post(viewer, scene, post), back_to)


@login_required
def of_advert(request: HttpRequest, advert_key: str) -> HttpResponse:
    advert = access.advert_or_404(request.user, advert_key)
    return _report(request, evidence.of_advert(advert), advert.get_absolute_url())


@login_required
def of_message(request: HttpRequest, application_key: str, message_key: str) -> HttpResponse:
    application = access.application_or_404(request.user, application_key)
    message = get_object_or_404(application.messages, key=message_key)
    return _report(request, evidence.of_message(message), application.get_absolute_url())


@login_required
def of_profile(request: HttpRequest, name: str) -> HttpResponse:
    person = access.person_or_404(request.user, name)
    back_to = reverse("recruiting:profile", args=[person.username])
    return _report(request, evidence.of_profile(access.shown_profile(request.user, person)), back_to)


def _report(request: HttpRequest, found: Evidence, back_to: str) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            # The reporter hands over only what they were shown, which may be a secret of theirs.
            if request.POST.get("seen") != found.fingerprint:
                raise TableError(_("It has changed since you opened this page. Read it again before you report it."))
            actions.make_report(cast(User, request.user), found, form.cleaned_data["reason"])
        except TableError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Your report is sent to the site's owner."))
            return redirect(back_to)
    context = {
        "title": _("Report to the site's owner"),
        "intro": _("The owner gets what is shown here, who wrote it, your name and your reason, and nothing else."),
        "submit": _("Send the report"),
        "form": form,
        "evidence": found,
        "cancel_url": back_to,
    }
    return render(request, "recruiting/report.html", context)


@login_required
def queue(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    if request.method == "POST":
        if choice := OWNERS_CHOICES.get(request.POST.get("choice", "")):
            choice(owner, slugify(request.POST.get("report", "")))
        return redirect("recruiting:reports")
    # The open ones first, from the oldest.
    reports = access.reports(owner).select_related("advert").order_by(F("settled_at").desc(nulls_first=True), "pk")
    page = Paginator(reports, REPORTS_A_PAGE).get_page(request.GET.get("page"))
    authors = [report.author for report in page if report.author and report.author.is_active]
    context = {"reports": page, "suspendable": [one for one in authors if account_access.can_manage(owner, one)]}
    return render(request, "recruiting/reports.html", context)


@login_required
def picture(request: HttpRequest, report_key: str, number: int) -> HttpResponseBase:
    report = get_object_or_404(access.reports(request.user), key=report_key)
    if number >= len(report.pictures):
        raise Http404
    return pictures.serve(report.pictures[number])
