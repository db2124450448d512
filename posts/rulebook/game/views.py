"""Each form is drawn beside a preview, which follows what is typed and saves nothing."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views.decorators import Page, campaign_view, under_lock
from characters.custom.actions import change_game, last_change
from characters.custom.changing import GameChange
from characters.custom.forms import CheckForm, FieldForm, GameForm, GroupForm, SettingsForm, TrialForm
from characters.custom.storage import game_of
from characters.roster import Roster
from core.requests import parameter
from posts.cards.verdicts import OUTCOMES
from posts.rulebook.game import previews
from posts.wording import Wording
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.book.entries import Lasting
from rules.book.reading import BadBook
from rules.custom import editing
from rules.custom.editing import Draft
from rules.custom.game import Field, Game
from rules.words import same_name

MOST_NAMED = 10


def game_view(page: Page) -> Callable[..., HttpResponseBase]:
    """For the GM of a game of their own. A preview takes no lock."""

    def with_game(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
        return page(request, viewer, game_of(viewer.campaign.pk))

    def view(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
        if viewer.campaign.system != "custom" or not campaign_access.can_manage(viewer):
            raise Http404
        return (with_game if _is_preview(request) else under_lock(with_game))(request, viewer)

    return campaign_view(view)


@game_view
def sheet(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    groups = [
        (group, [(one, editing.value_in(game.sheet_table, one)) for one in group.fields]) for group in game.groups
    ]
    form = SettingsForm(*_sent(request), game=game)
    return _edit(request, viewer, form, "sheet", title=_("The sheet"), groups=groups, last_change=last_change(viewer))


@game_view
def field(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    # A form whose field has been removed meanwhile adds it again, so that nothing typed is lost.
    found = game.find(parameter(request, "name"))
    form = FieldForm(*_sent(request), game=game, field=found, group=parameter(request, "group"))
    return _edit(request, viewer, form, "field", title=found.name if found else _("New field"), edited=found)


@game_view
def group(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    form = GroupForm(*_sent(request), game=game, place=editing.place_named(game, parameter(request, "name")))
    return _edit(request, viewer, form, "group", title=form.group.name or _("New group"))


@game_view
def check(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    form = CheckForm(*_sent(request), game=game, outcomes={one.value: name for one, name in OUTCOMES.items()})
    return _edit(request, viewer, form, "check", title=_("The check"), last_change=last_change(viewer))


@game_view
def remove_field(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    if not (found := game.find(parameter(request, "name"))):
        return _to_the_sheet(viewer)
    try:
        draft = editing.without_field(game, found)
        change = GameChange(viewer.campaign, game, draft.read(), {})
    except BadBook as error:
        said = format_html(_("“{name}” cannot be removed while something uses it."), name=found.name)
        messages.error(request, format_html("{} {}", said, _worded(viewer, error)))
        return redirect(f"{reverse('game:field', args=[viewer.campaign.key])}?{urlencode({'name': found.name})}")
    if request.method == "POST":
        change_game(viewer, change)
        messages.success(request, _("Removed. “Undo the last change” brings it back, with its values."))
        return _to_the_sheet(viewer)
    context = {
        "tab": "rulebook",
        "title": _("Remove “%(name)s”?") % {"name": found.name},
        "intro": " ".join([*change.losses(), *_mentions(viewer, found), _("It can be undone.")]),
        "submit": _("Remove"),
        "danger": True,
        "cancel_url": reverse("game:sheet", args=[viewer.campaign.key]),
    }
    return render(request, "campaigns/form.html", context)


@require_POST
@game_view
def arrange(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    sent, draft = request.POST, None
    if found := game.find(sent.get("raise_field", "")):
        draft = editing.field_raised(game, found)
    elif (place := editing.place_named(game, sent.get("raise_group", ""))) is not None:
        draft = editing.group_raised(game, place)
    elif (place := editing.place_named(game, sent.get("remove_group", ""))) is not None:
        draft = editing.without_group(game, place)
    if draft:
        change_game(viewer, GameChange(viewer.campaign, game, draft.read(), {}))
    return _to_the_sheet(viewer)


def _edit(request: HttpRequest, viewer: Viewer, form: GameForm, page: str, **context: Any) -> HttpResponse:
    read = _read(viewer, form)
    if read and not _is_preview(request):
        change_game(viewer, GameChange(viewer.campaign, form.game, read[1], read[0].renamed))
        messages.success(request, _("Saved."))
        if page == "check" and (names := _without_their_way(viewer, read[1])):
            said = _("These entries name a way to roll that the check does not have, so it does nothing: %(names)s.")
            messages.warning(request, said % {"names": _some(names)})
        return redirect("game:check", viewer.campaign.key) if page == "check" else _to_the_sheet(viewer)
    previewed = read[1] if read else form.game
    if page == "check":
        trial = TrialForm(*_sent(request))
        context |= {"trial": trial, "odds": previews.odds_table(previewed.check, trial)}
    else:
        context["custom"] = previews.sample_sheet(previewed)
    context |= {"tab": "rulebook", "page": page, "form": form, "typing": _is_preview(request)}
    return render(request, f"rulebook/game/{'preview' if _is_preview(request) else page}.html", context)


def _read(viewer: Viewer, form: GameForm) -> tuple[Draft, Game] | None:
    if not form.is_valid():
        return None
    try:
        draft = form.draft()
        return draft, draft.read()
    except BadBook as error:
        form.add_error(None, _worded(viewer, error))
        return None


def _worded(viewer: Viewer, error: BadBook) -> str:
    mistake = error.mistakes[0]
    cause = Wording(Roster.of(viewer)).refusal(mistake.cause)
    places = {"initiative": _("Initiative"), "speed": _("Speed"), "dice": _("Dice"), "outcomes": _("Outcome")}
    where = " ".join(filter(None, (places.get(mistake.field), mistake.entry)))
    return format_html("{}: {}", where, cause) if where else cause


def _mentions(viewer: Viewer, found: Field) -> list[str]:
    word = re.compile(rf"\b(?:{'|'.join(map(re.escape, found.words.spellings))})\b", re.IGNORECASE)
    names = [name for name, text in viewer.campaign.entries.values_list("name", "definition") if word.search(text)]
    said = _("These entries mention it, and will read it as 0: %(names)s.")
    return [said % {"names": _some(names)}] if names else []


def _without_their_way(viewer: Viewer, game: Game) -> list[str]:
    def is_known(name: str) -> bool:
        return any(same_name(name, way.name) for way in game.check.ways)

    lasting = (one for one in book_of(viewer.campaign).entries if isinstance(one, Lasting))
    return [localized(one.name) for one in lasting if not all(map(is_known, one.ways.values()))]


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED)


def _sent(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST,) if request.method == "POST" else ()


def _is_preview(request: HttpRequest) -> bool:
    return "preview" in request.POST


def _to_the_sheet(viewer: Viewer) -> HttpResponse:
    return redirect("game:sheet", viewer.campaign.key)
