"""A player asks to spend experience, and the GM answers."""

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.recording import recording
from characters import access
from characters.actions.edit import editing_sheet
from characters.creation.guide import Improvement, advancement_for
from characters.models import Character, ExperienceRequest, Status
from rules.text import fold

State = ExperienceRequest.State
MAX_WAITING = 30


def ask(
    viewer: Viewer,
    character: Character,
    what: str,
    *,
    name: str = "",
    rating: int | None = None,
    cost: int | None = None,
    reason: str = "",
) -> ExperienceRequest:
    """`cost` counts only where the rules set no price."""
    if not access.can_spend(viewer, character):
        raise Http404
    with recording(viewer.campaign, viewer.member):
        character = viewer.campaign.characters.get(pk=character.pk)
        improvement = _improvement(character, what)
        name = name if improvement.name_length else ""
        rating = improvement.rating + 1 if rating is None else rating
        _check(character, improvement, name, rating)
        waiting = list(character.experience_requests.filter(state=State.WAITING))
        if any((other.what, fold(other.name)) == (what, fold(name)) for other in waiting):
            raise ValidationError(_("You have asked for that already. Withdraw that request to change it."))
        if len(waiting) >= MAX_WAITING:
            raise ValidationError(_("No more than %(most)s requests can wait at once.") % {"most": MAX_WAITING})
        price = advancement_for(viewer.campaign).price(improvement, rating)
        cost = cost if price is None else price
        if cost is None:
            raise ValidationError(_("Say how much experience you offer."))
        _check_affordable(cost, character.xp - sum(other.cost for other in waiting))
        return character.experience_requests.create(
            by=campaign_access.require_member(viewer),
            what=what,
            label=str(improvement.label),
            name=name,
            before=improvement.rating,
            after=rating,
            rated=improvement.highest > 1,
            cost=cost,
            reason=reason,
        )


def approve(viewer: Viewer, request: ExperienceRequest, note: str = "") -> None:
    """The sheet may have changed since the player asked, so everything is checked again."""
    gm = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, gm):
        with editing_sheet(request.character, gm, code=Event.Reason.EXPERIENCE) as character:
            _close(viewer, request, State.APPROVED, note)
            if character.status != Status.ACTIVE:
                raise ValidationError(_("Only a character in play can spend experience."))
            improvement = _improvement(character, request.what)
            if improvement.rating != request.before:
                message = _("%(name)s was %(before)s when this was asked, and is now %(now)s.")
                raise ValidationError(
                    message % {"name": improvement.label, "before": request.before, "now": improvement.rating}
                )
            _check(character, improvement, request.name, request.after)
            _check_affordable(request.cost, character.xp)
            character.xp -= request.cost
            character.save()
            character.note_typed([request.name])
            advancement_for(viewer.campaign).improve(character, improvement, request.name, request.after)
        # The lock is still held, so the campaign's last event is this one.
        request.event = viewer.campaign.events.latest("pk")
        request.save(update_fields=["event"])


def decline(viewer: Viewer, request: ExperienceRequest, note: str = "") -> None:
    campaign_access.require_gm(viewer)
    _close(viewer, request, State.DECLINED, note)


def withdraw(viewer: Viewer, request: ExperienceRequest) -> None:
    if not access.can_describe(viewer, request.character):
        raise Http404
    _close(viewer, request, State.WITHDRAWN)


def _close(viewer: Viewer, request: ExperienceRequest, state: str, note: str = "") -> None:
    # One UPDATE decides between two answers given at once.
    waiting = ExperienceRequest.objects.filter(pk=request.pk, character__campaign=viewer.campaign, state=State.WAITING)
    if not waiting.update(state=state, note=note):
        raise ValidationError(_("That request is no longer waiting."))


def _improvement(character: Character, what: str) -> Improvement:
    for improvement in advancement_for(character.campaign).improvements(character):
        if improvement.key == what:
            return improvement
    raise ValidationError(_("That is no longer on the sheet."))


def _check(character: Character, improvement: Improvement, name: str, rating: int) -> None:
    if not improvement.rating < rating <= improvement.highest:
        message = _("The new rating must be above %(now)s, and %(highest)s at most.")
        raise ValidationError(message % {"now": improvement.rating, "highest": improvement.highest})
    if not improvement.name_length:
        return
    if not 0 < len(name) <= improvement.name_length:
        raise ValidationError(_("Give it a name, of up to %(most)s characters.") % {"most": improvement.name_length})
    if objection := advancement_for(character.campaign).objection(character, improvement, name):
        raise ValidationError(objection)


def _check_affordable(cost: int, free: int) -> None:
    if cost > (free := max(0, free)):
        message = _("Not enough experience: it costs %(cost)s, with %(free)s left to spend.")
        raise ValidationError(message % {"cost": cost, "free": free})
