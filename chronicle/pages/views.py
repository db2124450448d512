from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns import pictures
from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.roster import Roster
from chronicle import access
from chronicle.models import Page
from chronicle.pages import actions, attachments, unread
from chronicle.pages.forms import PageForm
from chronicle.pages.giving import GiveForm
from chronicle.pages.holders import clues
from chronicle.pages.rendering import page_html, pages_by_kind
from posts.views.signed_out import ask_to_sign_in, take_held_form
from posts.views.unread import is_looked_at
from posts.wording import Wording
from posts.wording.readers import describe
from posts.worlds.handouts import CLUE_KINDS
from rules.refusals import Refused

VERSIONS_SHOWN = 20


@campaign_view
def page(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponse:
    page = access.page_or_404(viewer, page_key)
    if is_looked_at(request):
        unread.read(viewer, page)
    [clue], roster = clues(viewer, page), Roster.of(viewer)
    # Whoever was only given it does not learn for whom it was written.
    audience = roster.audiences.get(page.audience_id or 0) if roster.can_read(page.audience_id) else None
    context = {
        "tab": "clues" if page.kind in CLUE_KINDS else "chronicle",
        "page": page,
        "give": GiveForm(None, viewer, clue),
        "html": page_html(viewer, page, page.passages.all()),
        "readers": describe(roster, audience | Readers(clue.given)) if audience else "",
        "pages_by_kind": pages_by_kind(viewer),
        "can_manage": campaign_access.can_manage(viewer),
    }
    return render(request, "chronicle/page.html", context)


def edit(request: HttpRequest, campaign_key: str, page_key: str | None = None) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return ask_to_sign_in(request, request.path, request.path)
    return _edit(request, campaign_key, page_key=page_key)


@campaign_view
def _edit(request: HttpRequest, viewer: Viewer, page_key: str | None) -> HttpResponseBase:
    campaign_access.require_gm(viewer)
    data = request.POST.copy() if request.POST else take_held_form(request, viewer, request.path)
    bad_picture = add_upload(request, viewer, data) if data else None
    return _save_or_show(request, viewer, page_key=page_key, data=data, bad_picture=bad_picture)


def add_upload(request: HttpRequest, viewer: Viewer, data: QueryDict) -> ValidationError | None:
    """A browser sends a picture only once, so it joins the text even if the form then comes back."""
    if upload := request.FILES.get("picture"):
        try:
            address = actions.add_picture(viewer, pictures.redraw(upload)).get_absolute_url()
            data["text"] = f"{data.get('text', '').rstrip()}\n\n![]({address})".lstrip()
        except ValidationError as error:
            return error
    return None


@under_lock
def _save_or_show(
    request: HttpRequest,
    viewer: Viewer,
    page_key: str | None,
    data: QueryDict | None,
    bad_picture: ValidationError | None,
) -> HttpResponse:
    if request.POST:
        # A page that was deleted while it was being edited is saved as a new one.
        page = access.pages(viewer).filter(key=page_key or slugify(request.POST.get("key", ""))).first() or Page()
    else:
        page = access.page_or_404(viewer, page_key) if page_key else Page()
    form = PageForm(data, viewer, page, request.FILES or None)
    if "clue" in request.GET:
        form.initial.update(kind=Page.Kind.CLUE, who="gm")
    if bad_picture:
        form.add_error("picture", bad_picture)
    context: dict[str, Any] = {"tab": "chronicle", "form": form, "page": page}
    if data and form.is_valid():
        try:
            if request.POST and "preview" not in data:
                saved = actions.save_page(viewer, page_key or form.cleaned_data["key"], form.wanted())
                return redirect(f"{saved.get_absolute_url()}#sent")
            context["preview"] = page_html(viewer, *actions.compose(viewer, form.wanted()))
        except Refused as refused:
            form.add_error("text", Wording(Roster.of(viewer)).refusal(refused.refusal))
    if "pdf" in request.FILES and "pdf" not in form.errors:
        form.add_error("pdf", _("The PDF is kept only when the page is saved. Choose it again."))
    context["versions"] = page.versions.reverse()[:VERSIONS_SHOWN] if page.pk else ()
    return render(request, "chronicle/edit_page.html", context)


@require_POST
@campaign_view
def move(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponse:
    actions.move_page(viewer, access.page_or_404(viewer, page_key), -1 if request.POST.get("way") == "up" else 1)
    return redirect(reverse("chronicle:home", args=[viewer.campaign.key]) + "#pages")


@campaign_view
def delete(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    page = access.page_or_404(viewer, page_key)
    if request.method == "POST":
        actions.delete_page(viewer, page)
        return redirect("chronicle:clues" if page.kind in CLUE_KINDS else "chronicle:home", viewer.campaign.key)
    context = {
        "tab": "chronicle",
        "title": _("Delete “%(title)s”?") % {"title": page},
        "intro": _("It goes for good, with its earlier versions. To put it away instead, make it for the GM only."),
        "submit": _("Delete"),
        "danger": True,
        "cancel_url": page.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


@campaign_view
def pdf(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponseBase:
    return attachments.serve(access.page_or_404(viewer, page_key))


@campaign_view
def picture(request: HttpRequest, viewer: Viewer, picture_key: str) -> HttpResponseBase:
    return pictures.serve(access.page_picture_or_404(viewer, picture_key).file.name)
