"""The rulebook in the admin, which lists a GM's entries and opens the same forms as the Rulebook tab."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.pages import Page
from posts.rulebook.views.editing import edit
from rulebook.models import Entry


@admin.register(Entry)
class EntryPage(Page):
    def change_view(self, request: HttpRequest, object_id: Any, form_url: str = "", extra_context: Any = None) -> Any:
        row = self._enter(request, object_id)
        return edit(request, row.campaign.key, entry_key=row.key)
