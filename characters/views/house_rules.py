"""The switches that the table plays with, and who changed them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from characters.adapter import adapter_for


@campaign_view
def house_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    adapter, options = adapter_for(viewer.campaign), viewer.campaign.options
    today = [
        (adapter.switches[switch.key], options.get(switch.key, switch.default)) for switch in adapter.system.switches
    ]
    # A switch that a later version has dropped has no wording left.
    changes = (
        viewer.campaign.rule_changes.filter(switch__in=adapter.switches).select_related("by__user").order_by("-pk")
    )
    worded = ((change, adapter.switches[change.switch]) for change in changes)
    context = {
        "tab": "table",
        "switches": [(text, text.worded(value)) for text, value in today],
        "changes": [(one, text.label, text.worded(one.before), text.worded(one.after)) for one, text in worded],
        "can_manage": campaign_access.can_manage(viewer),
    }
    return render(request, "characters/house_rules.html", context)
