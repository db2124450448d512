from contextlib import AbstractContextManager
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import pictures
from campaigns.access import Viewer
from campaigns.admin.forms import PageForm
from campaigns.admin.pages import Page, Rows, viewer_of
from characters.actions.drafts import copy_edits_to_draft
from characters.actions.edit import SheetEdit, sheet_edit
from characters.adapter import adapter_for, system_module
from characters.admin.belongings import lists_in_use
from characters.creation.answers import on_sheet
from characters.forms.portrait import CHOSEN, PortraitFormMixin, as_upload
from characters.models import Character, Counter, Language
from characters.naming import require_free_name
from characters.signals import sheet_saved


class Counters(Rows):
    model = Counter
    help = _("Vitae, Maná, ammunition: points that tags can spend and regain by name.")


class Languages(Rows):
    model = Language


class CharacterForm(PortraitFormMixin, PageForm):
    portrait_field = "new_portrait"
    new_portrait = pictures.PortraitField(
        label=_("New portrait"), required=False, help_text=lazy(pictures.limits, str)()
    )

    def clean_name(self) -> str:
        return self._free("name")

    def clean_alias(self) -> str:
        return self._free("alias")

    def _free(self, field: str) -> str:
        name: str = self.cleaned_data[field]
        if not name or field not in self.changed_data:
            return name
        return require_free_name(self.instance.campaign, name, but=self.instance)


@admin.register(Character)
class CharacterPage(Page):
    form = CharacterForm
    search_fields = ["name", "alias"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return super().get_queryset(request).select_related("campaign")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        secrecy = ["alias", "known", "sheet_open"] if obj.npc else ["alias", "sheet_open", "seized"]
        gender = ["feminine"] if adapter_for(obj.campaign).feminine else []
        return [
            (_("Character"), {"fields": ["name", "xp", *gender]}),
            (_("What the players know"), {"fields": secrecy, "classes": ["last", "closed", "wide"]}),
            (
                _("Description and notes"),
                {
                    "fields": ["description", "background", "gear", "gm_notes", "new_portrait"],
                    "classes": ["last", "closed", "wide"],
                },
            ),
        ]

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return [*system_module(obj.campaign.system, "admin").SHEET, Counters, *lists_in_use(request, obj), Languages]

    def recording(self, viewer: Viewer, row: Character, reason: str) -> AbstractContextManager[object]:
        return sheet_edit(row, viewer.member, reason)

    def after_saving(self, request: HttpRequest, edit: SheetEdit) -> None:
        sheet_saved.send(Character, request=request, viewer=viewer_of(request), edit=edit)

    def before_locking(self, request: HttpRequest) -> None:
        if chosen := request.POST.get(CHOSEN):
            request.FILES.setdefault("new_portrait", as_upload(chosen))
        for upload in request.FILES.getlist("new_portrait")[-1:]:
            pictures.PortraitField.redraw_early(upload)

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        if picture := form.cleaned_data["new_portrait"]:
            if old := obj.portrait.name:
                transaction.on_commit(lambda: obj.portrait.storage.delete(old))
            obj.portrait.save(picture.name, picture, save=False)
        if "known" in form.changed_data and not obj.known:
            obj.known_to = None
        obj.save()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        before = on_sheet(form.instance)
        super().save_related(request, form, formsets, change)
        if not copy_edits_to_draft(form.instance, before):
            said = gettext(
                "%(name)s is still being made, and the guide has other answers for what you changed. "
                "They will replace yours when it is sent: change them in the guide."
            )
            messages.warning(request, said % {"name": form.instance})

    def page_context(self, request: HttpRequest, row: Character) -> dict[str, Any]:
        return {
            "back_label": gettext("Back to the sheet"),
            "history_url": reverse("posts:history", args=[row.campaign.key, row.key]),
            "reason_help": gettext("It goes in the sheet's history, which its player reads."),
        }
