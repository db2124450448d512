"""An application's page, and its composer."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import is_new
from accounts.models import User
from campaigns import access as campaign_access
from campaigns import pictures
from campaigns.actions import TableError
from posts.forms.composer import PostForm
from posts.views.pictures import answer_upload
from posts.views.signed_out import from_script
from posts.writing.draft import Writing
from recruiting import access, limits, proposals, writing
from recruiting.actions import applications as actions
from recruiting.actions.drafts import save_draft
from recruiting.actions.pictures import upload_picture
from recruiting.forms import MessageForm
from recruiting.models import Application, Message, State
from rules.dice import SystemDice


def thread(request: HttpRequest, application_key: str) -> HttpResponse:
    """The page, and what the composer's script asks of it."""
    user = request.user
    # A page that was opened by one account must not write as the next one to sign in on that browser.
    if not user.is_authenticated or (request.POST or request.GET).get("owner", user.username) != user.username:
        return ask_to_sign_in(request)
    application = access.application_or_404(user, application_key)
    mistakes: list[str] = []
    if request.method == "POST":
        draft = PostForm(request.POST).writing()
        try:
            if "preview" not in request.POST:
                return _show(request, _send(user, application, draft))
        except ValidationError as refusal:
            mistakes = refusal.messages
        # A longer one stays on its device.
        if saved := len(draft.text) <= limits.DRAFT_LENGTH:
            draft = save_draft(user, application, draft)
    else:
        draft, saved = access.draft(user, application), True
    composer = _composer(draft, mistakes)
    if from_script(request):
        parts = {
            name: render_to_string(f"recruiting/composer.html#{name}", {"composer": composer}).strip()
            for name in ("notice", "preview")
        }
        kept = {"draft": {"text": draft.text}, "key": draft.key, "revision": draft.revision, "base": draft.snapshot}
        return JsonResponse({"parts": parts} | (kept if saved else {}))
    actions.mark_read(user, application)
    return render(request, "recruiting/application.html", _page(user, application) | {"composer": composer})


def _send(user: User, application: Application, draft: Writing) -> Message:
    """Raises ValidationError."""
    form = MessageForm({"text": draft.text})
    if not form.is_valid():
        raise ValidationError(list(form.errors["text"]))
    try:
        return actions.send_message(user, application, draft, SystemDice())
    except TableError as error:
        raise ValidationError(str(error)) from None


def _show(request: HttpRequest, message: Message) -> HttpResponse:
    # With a query, since the script would not reload the page for a new fragment alone.
    address = f"{message.application.get_absolute_url()}?sent={message.key}#m-{message.key}"
    return JsonResponse({"go": address}) if from_script(request) else redirect(address)


def _composer(draft: Writing, mistakes: list[str]) -> dict[str, Any]:
    composer: dict[str, Any] = {"editing": True, "writing": draft, "mistakes": mistakes}
    if draft.text.strip():
        if (form := MessageForm({"text": draft.text})).is_valid():
            composer["preview"] = writing.plan(draft.text).preview
        else:
            composer["mistakes"] = form.errors["text"]
    return composer


def _page(user: User, application: Application) -> dict[str, Any]:
    advert, judge = application.advert, access.judge_of(user, application)
    seat = campaign_access.seat_at(advert.campaign, user)
    can_make_character = access.can_make_character(user, application)
    context = {
        "application": application,
        # The GM keeps the campaign's tabs. An applicant is shown nothing that the advert does not show.
        "viewer": judge,
        "tab": "table",
        "advert": advert if judge or access.shown_adverts().filter(pk=advert.pk).exists() else None,
        "seat": seat if application.state == State.ACCEPTED and not judge else None,
        "thread": [(message, writing.html_of(message)) for message in application.messages.select_related("author")],
        "can_decide": judge and access.can_decide(application),
        "can_decline": judge and application.is_pending,
        "can_make_character": can_make_character,
        "profile": access.shown_profile(user, application.user) if judge else None,
        "is_new": is_new(application.user),
    }
    if not application.character or application.state == State.ACCEPTED:
        return context
    # The summary quotes the campaign's guide as it is today. Whoever may not open the guide gets their own words.
    own_words = {"proposal": application.character}
    return context | (proposals.summary(application) if judge or can_make_character else own_words)


@require_POST
@login_required
def upload(request: HttpRequest, application_key: str) -> JsonResponse:
    user = request.user
    assert user.is_authenticated
    application = access.application_or_404(user, application_key)
    return answer_upload(request, lambda file: upload_picture(user, application, file).get_absolute_url())


@login_required
def picture(request: HttpRequest, application_key: str, picture_key: str) -> HttpResponseBase:
    application = access.application_or_404(request.user, application_key)
    return pictures.serve(access.picture_or_404(request.user, application, picture_key).file.name)


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if from_script(request):
        return JsonResponse({}, status=401)
    if request.method != "POST":
        return redirect_to_login(request.path)
    return hand_back(request, _("You are no longer signed in with this account."), status=403)


def hand_back(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    writings = [text for name, text in request.POST.items() if text and name.startswith(("answer_", "text"))]
    return render(request, "recruiting/not_sent.html", {"reason": reason, "writings": writings}, status=status)
