"""This app's parts of the pages of the apps below it, which cannot import it."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import template
from django.contrib.auth.models import AnonymousUser

from campaigns import access as campaign_access
from campaigns.access import Viewer
from recruiting import access, listing
from recruiting.models import Advert, Application, State
from recruiting.signup import advert_being_answered

register = template.Library()

MOST_ON_THE_HOME_PAGE = 20


@register.simple_tag(takes_context=True)
def can_sign_up(context: template.RequestContext) -> bool:
    return bool(get_adapter().is_open_for_signup(context.request))


@register.simple_tag(takes_context=True)
def being_answered(context: template.RequestContext) -> Advert | None:
    return advert_being_answered(context.request)


@register.simple_tag
def adverts_take_strangers() -> bool:
    return access.strangers_may_apply() and access.listed_adverts(AnonymousUser()).exists()


@register.simple_tag(takes_context=True)
def applications_in_hand(context: template.RequestContext) -> dict[str, list[Application]]:
    user = context.request.user
    found = access.applications_in_hand(user)[:MOST_ON_THE_HOME_PAGE]
    return {
        "own": [one for one in found if one.user_id == user.pk],
        "to_answer": [one for one in found if one.user_id != user.pk],
    }


@register.inclusion_tag("recruiting/lists.html", takes_context=True)
def games_to_join_or_read(context: template.RequestContext) -> dict[str, Any]:
    return listing.lists(context.request)


@register.simple_tag
def open_advert(viewer: Viewer) -> Advert | None:
    """For someone who reads a campaign and does not play in it. An advert that is not listed needs its link."""
    return access.listed_adverts(viewer.user).filter(campaign=viewer.campaign).first()


@register.inclusion_tag("recruiting/at_the_table.html")
def recruiting_at_the_table(viewer: Viewer) -> dict[str, Any]:
    if not campaign_access.can_manage(viewer):
        return {}
    waiting = access.applications_to(viewer).filter(state=State.WAITING)
    return {"viewer": viewer, "advert": access.advert_of(viewer), "waiting": waiting.count()}


@register.inclusion_tag("recruiting/for_the_owner.html", takes_context=True)
def recruiting_for_the_owner(context: template.RequestContext) -> dict[str, Any]:
    return {
        "open_reports": access.reports(context.request.user).filter(outcome="").count(),
        "allowed": access.adverts_make_accounts(),
        "signup_is_open": context["signup_is_open"],
    }
