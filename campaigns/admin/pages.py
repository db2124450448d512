"""The base of every admin page: it reaches only the user's own campaigns, and writes only through the ledger."""

from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db import models, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.translation import gettext as _

from campaigns import access
from campaigns.access import Viewer
from campaigns.admin import rebasing
from campaigns.admin.forms import REASON, DistinctRows, PageForm, RowForm
from campaigns.admin.site import campaigns_run_by
from campaigns.ledger.models import MAX_REASON
from campaigns.ledger.recording import editing
from campaigns.models import Campaign


def viewer_of(request: HttpRequest) -> Viewer:
    viewer: Viewer = request.viewer  # type: ignore[attr-defined]
    return viewer


def _form_field(request: HttpRequest, db_field: Any, **kwargs: Any) -> forms.Field | None:
    """Use Django's plain widgets, not the admin's. A foreign key offers only this campaign's rows."""
    if db_field.many_to_one or db_field.one_to_one:
        rows, owned = db_field.related_model._default_manager, hasattr(db_field.related_model, "campaign")
        kwargs["queryset"] = rows.filter(campaign=viewer_of(request).campaign) if owned else rows.none()
    elif isinstance(db_field, models.TextField):
        kwargs.setdefault("widget", forms.Textarea({"rows": 4}))
    field: forms.Field | None = db_field.formfield(**kwargs)
    return field


class _OwnCampaign:
    """What pages and inlines share. Rows are found through `get_queryset`, so whatever is found may be changed."""

    view_on_site: Any = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class Rows(_OwnCampaign, admin.StackedInline[Any, Any]):
    """A list on a page."""

    form = RowForm
    formset = DistinctRows
    template = "admin/rows.html"
    extra = 1
    # The fields that tell one row from another. The last gets the error.
    distinct: tuple[str, ...] = ("name",)
    help: Any = ""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_delete

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, formfield_callback=partial(_form_field, request), **kwargs)
        formset.distinct = self.distinct
        return formset


class OneRow(Rows):
    """A one-to-one row that is always there, such as a sheet's scores."""

    template = "admin/one_row.html"
    extra = 0
    max_num = 1
    can_delete = False
    distinct = ()


class Page(_OwnCampaign, admin.ModelAdmin[Any]):
    """An admin page that only edits. Adding and deleting are done in the site's views, which do more around them."""

    form = PageForm
    # The lookup path from this model to its campaign.
    campaign_path = "campaign"
    # The campaign's tab that the page stands under.
    tab = "characters"
    actions = None
    search_fields = ["name"]
    list_display = ["name"]
    ordering = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.campaign_path}__in": campaigns_run_by(request.user)})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == f"{self.campaign_path}__key"

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, obj, *args, formfield_callback=partial(_form_field, request), **kwargs)

    def get_urls(self) -> list[Any]:
        name, guarded = self.opts.label_lower.replace(".", "_"), self.admin_site.admin_view
        return [
            path("", guarded(self.changelist_view), name=f"{name}_changelist"),
            path("<int:object_id>/change/", guarded(self.change_view), name=f"{name}_change"),
        ]

    def recording(self, viewer: Viewer, row: Any, reason: str) -> AbstractContextManager[object]:
        return editing(viewer.campaign, viewer.member, reason)

    def before_locking(self, request: HttpRequest) -> None:
        """Hook for slow work on the submitted data, done before the lock so that nobody else waits for it."""

    def after_saving(self, request: HttpRequest, edit: Any) -> None:
        """Hook called after a successful save. `edit` is the value that `recording` yielded."""

    def way_back(self, row: Any) -> str:
        return str(row.get_absolute_url())

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {}

    def change_view(self, request: HttpRequest, object_id: Any, form_url: str = "", extra_context: Any = None) -> Any:
        row = self._enter(request, object_id)
        # Pop-ups and look-ups by another field are for widgets that these pages do not have.
        request.GET = QueryDict()
        if request.method != "POST":
            page = self._page(request, row)
            context = page.context_data
            formsets = [inline.formset for inline in context["inline_admin_formsets"]]
            context["shown"] = rebasing.shown(context["adminform"].form, formsets)
            return page
        reason = request.POST.get(REASON, "").replace("\0", "").strip()[:MAX_REASON]
        self.before_locking(request)
        with transaction.atomic():
            with self.recording(viewer_of(request), row, reason) as edit:
                # Asked again under the lock: the row, or the role, may have gone while waiting for it.
                page = self._save(request, get_object_or_404(self.get_queryset(request), pk=object_id))
            if isinstance(page, TemplateResponse):
                transaction.set_rollback(True)
            else:
                self.after_saving(request, edit)
        return page

    def _enter(self, request: HttpRequest, object_id: int) -> Any:
        row = get_object_or_404(self.get_queryset(request), pk=object_id)
        campaign = row if isinstance(row, Campaign) else getattr(row, self.campaign_path)
        viewer = access.viewer_or_404(request.user, campaign.key)
        if not access.can_manage(viewer):
            raise Http404
        request.viewer = viewer  # type: ignore[attr-defined]
        return row

    def _page(self, request: HttpRequest, row: Any, **context: Any) -> Any:
        context |= {"tab": self.tab, "title": str(row), "way_back": self.way_back(row)}
        return super().change_view(request, str(row.pk), extra_context=context | self.page_context(request, row))

    def _save(self, request: HttpRequest, row: Any) -> Any:
        form = self.get_form(request, row)(instance=row)
        formsets = [
            formset(instance=row, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, row)
        ]
        data = rebasing.Rebased.of(request.POST, form, formsets)
        request.POST = data  # type: ignore[assignment]
        return self._page(request, row, shown=rebasing.shown(form, formsets), conflicts=data.conflicts)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        # The ledger has the change. The admin's own log would keep names after their campaign is deleted.
        LogEntry.objects.filter(user=request.user.pk).delete()
        messages.success(request, _("Changes saved."))
        return HttpResponseRedirect(request.path if "_continue" in request.POST else self.way_back(obj))
