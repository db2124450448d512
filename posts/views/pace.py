"""One page for how the table waits: its pace, who is away, and each player's standing orders."""

from django.contrib import messages
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.adapter import adapter_for
from characters.models import Status
from characters.roster import Roster
from posts.actions import pace as actions
from posts.forms.pace import AbsenceForm, PaceForm, StandingOrderForm
from posts.models import Pace, StandingOrder
from posts.wording import Wording, as_text
from rules.refusals import Refused
from rules.tags.pieces import quote_if_needed


@campaign_view
@under_lock
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.role is None:
        raise Http404
    roster, doing = Roster.of(viewer), request.POST.get("do")
    hours = Pace.objects.filter(campaign=viewer.campaign).values_list("hours", flat=True).first()
    coming = Absence.objects.filter(member__campaign=viewer.campaign, ends__gt=timezone.now()).order_by("starts")
    absences = list(coming.select_related("member__user", "borrower__user"))
    mine = next((absence for absence in absences if absence.member == viewer.member), None)

    pace = PaceForm(request.POST if doing == "pace" else None, initial={"hours": hours}, auto_id="pace-%s")
    away = AbsenceForm(request.POST if doing == "away" else None, initial=_as_typed(mine), viewer=viewer)
    orders = _order_forms(request, roster)
    if doing and _save(viewer, doing, pace, away, orders):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    verbs = [verb for verb in adapter_for(viewer.campaign).system.verbs if verb.example]
    example = next(verb.example for verb in sorted(verbs, key=lambda verb: (not verb.stance, verb.key != "attack")))
    context = {
        "tab": "table",
        "hours": hours,
        "pace": pace if campaign_access.can_manage(viewer) else None,
        "absences": absences,
        "mine": mine,
        "away": away if viewer.is_player else None,
        "orders": orders,
        "example": f"[{example.of(get_language())}]" if example else "",
        "usual_orders": _usual_orders(roster) if orders else [],
        "their_orders": _standing(viewer).values_list("character__name", "tag") if viewer.is_gm else (),
    }
    return render(request, "posts/fights/pace.html", context)


def _standing(viewer: Viewer) -> QuerySet[StandingOrder]:
    return StandingOrder.objects.filter(character__campaign=viewer.campaign, by=F("character__player"))


def _usual_orders(roster: Roster) -> list[str]:
    """Suggested standing orders: each stance, and an attack on each foe whom this player has met."""
    verbs, language = adapter_for(roster.viewer.campaign).system.verbs, get_language()
    attack = next(verb for verb in verbs if verb.key == "attack").words.of(language)
    foes = (name for key, name in roster.author.knows.items() if roster.people[key].npc)
    stances = [f"[{verb.words.of(language)}]" for verb in verbs if verb.stance]
    return stances + [f"[{attack} {quote_if_needed(name)}]" for name in foes]


def _as_typed(absence: Absence | None) -> dict[str, object]:
    if absence is None:
        return {"first": timezone.localdate(), "borrower": ""}
    first, last = timezone.localdate(absence.starts), timezone.localdate(absence.last_moment)
    return {"first": first, "last": last, "borrower": absence.borrower.key if absence.borrower else ""}


def _order_forms(request: HttpRequest, roster: Roster) -> dict[str, StandingOrderForm]:
    tags = dict(_standing(roster.viewer).filter(by=roster.viewer.member).values_list("character__key", "tag"))
    return {
        key: StandingOrderForm(
            request.POST if request.POST.get("do") == key else None,
            initial={"tag": f"[{tags[key]}]" if key in tags else ""},
            auto_id=f"%s-{key}",
            name=person.name,
        )
        for key, person in roster.people.items()
        if roster.viewer.is_player and roster.plays(key) and person.status == Status.ACTIVE
    }


def _save(viewer: Viewer, doing: str, pace: PaceForm, away: AbsenceForm, orders: dict[str, StandingOrderForm]) -> bool:
    if doing == "back":
        actions.come_back(viewer)
    elif pace.is_valid():
        actions.set_pace(viewer, pace.cleaned_data["hours"])
    elif away.is_valid():
        actions.go_away(viewer, *away.absence())
    elif (form := orders.get(doing)) and form.is_valid():
        try:
            actions.set_standing_order(viewer, doing, form.cleaned_data["tag"])
        except Refused as error:
            form.add_error("tag", as_text(Wording(Roster.of(viewer)).refusal(error.refusal)))
            return False
    else:
        return False
    return True
