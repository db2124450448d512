from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts import history
from accounts.access import can_send_mail
from accounts.models import User
from jobs import access as job_access
from jobs import actions as job_actions
from jobs.tasks import task_of
from notices import access, actions
from notices.forms import ChoicesForm
from notices.mail import links
from notices.models import Address
from notices.rendering import render_notices

MOST_LISTED = 30


@never_cache
@login_required
def notice_list(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if request.method == "POST":
        actions.mark_seen_by_stamp(user, set(request.POST.get("stamps", "").split()))
        return redirect("notices:list")
    notices = list(access.notices(user).select_related("scene").order_by("seen", "-created_at", "-pk")[:MOST_LISTED])
    items = render_notices(user, notices, posts_quoted=1)
    jobs = list(job_access.jobs(user) & job_access.unseen())
    tasks = [task_of(job) for job in jobs if job_access.is_visible(job)]
    job_actions.see(jobs)
    events = list(history.unseen(user))
    history.see(events)
    actions.mark_seen(user, notices)
    stamps = " ".join(notice.stamp for notice in access.notices(user).filter(seen=False))
    context = {"items": items, "tasks": tasks, "account_events": events, "stamps": stamps}
    return render(request, "notices/list.html", context)


@login_required
def choices(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    box = access.mailbox(user)
    form = ChoicesForm(box, request.POST if "digest_hour" in request.POST else None)
    if "stop" in request.POST:
        actions.stop(user)
    elif "resume" in request.POST:
        actions.resume(user)
    elif "ask" in request.POST:
        if actions.resend_confirmation(user):
            messages.success(request, _("The link is on its way."))
        else:
            messages.error(request, _("No new link can go to this address today. Any that it got before still works."))
    elif form.is_valid():
        chosen = dict(form.cleaned_data)
        hour = chosen.pop("digest_hour")
        actions.save_preferences(user, chosen, hour, get_language())
        messages.success(request, _("Your preferences have been saved."))
    else:
        context = {"form": form, "box": box, "has_server": bool(settings.EMAIL_URL), "mails": can_send_mail()}
        return render(request, "notices/choices.html", context)
    return redirect("notices:choices")


@login_required
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """Confirming needs a sign-in as well as the link, or a mistyped address would get someone's secrets."""
    user = cast(User, request.user)
    if links.read(links.CONFIRM, token) != (user, Address.digest_of(user.email)):
        return render(request, "notices/bad_link.html", status=404)
    if request.method != "POST":
        return render(request, "notices/confirm.html")
    actions.confirm(user, get_language())
    messages.success(request, _("Your address is confirmed."))
    return redirect("notices:choices")


# Mail programs post here with no cookie (RFC 8058), and virus scanners open every link: so a GET only asks.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (found := links.read(links.UNSUBSCRIBE, token)) is None:
        return render(request, "notices/bad_link.html", status=404)
    if done := request.method == "POST":
        actions.unsubscribe(*found)
    return render(request, "notices/unsubscribe.html", {"done": done})
