"""A campaign's switches, and its own weapons, armour and traits."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.actions import set_house_rules
from campaigns.admin.forms import PageForm
from campaigns.admin.pages import Page, viewer_of
from campaigns.models import Campaign
from characters.adapter import SwitchText, adapter_for, system_module
from rules.world import Switch


def switch_field(switch: Switch, text: SwitchText, value: object) -> forms.Field:
    common: dict[str, Any] = {"label": text.label, "help_text": text.help, "initial": value}
    if isinstance(switch.default, bool):
        return forms.BooleanField(required=False, **common)
    if switch.choices:
        return forms.ChoiceField(choices=[(key, (text.choices or {})[key]) for key in switch.choices], **common)
    return forms.IntegerField(min_value=switch.bounds[0], max_value=switch.bounds[1], **common)


@admin.register(Campaign)
class HouseRulesPage(Page):
    campaign_path = "pk"
    tab = "settings"

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        keys = [switch.key for switch in adapter_for(obj).system.switches]
        return [(_("Switches"), {"fields": keys, "classes": ["wide"]})]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        adapter = adapter_for(obj)
        fields = {
            switch.key: switch_field(switch, adapter.switches[switch.key], obj.options.get(switch.key, switch.default))
            for switch in adapter.system.switches
        }
        return super().get_form(request, obj, *args, form=type("SwitchesForm", (PageForm,), fields), **kwargs)

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return list(system_module(obj.system, "admin").HOUSE)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        keys = (switch.key for switch in adapter_for(obj).system.switches)
        set_house_rules(viewer_of(request), {key: form.cleaned_data[key] for key in keys if key in form.changed_data})

    def way_back(self, row: Campaign) -> str:
        return reverse("campaigns:settings", args=[row.key])

    def page_context(self, request: HttpRequest, row: Campaign) -> dict[str, Any]:
        own = [model._meta for model in self.admin_site.models if model._meta.app_label == row.system]  # type: ignore[attr-defined]
        return {
            "lists": own,
            "title": _("House rules"),
            "intro": _("They apply from the next post on. What has been rolled stays as it was."),
            "back_label": _("Back to the settings"),
            "history_url": reverse("characters:house_rules", args=[row.key]),
        }
