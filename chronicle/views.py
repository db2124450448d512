from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from chronicle import access
from chronicle.pages.rendering import pages_by_kind
from chronicle.pages.unread import unread_pages
from chronicle.reading.book import contents
from chronicle.reading.bookmarks import bookmark_rows

LATEST_BOOKMARKS = 3


@campaign_view
def home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    can_manage = campaign_access.can_manage(viewer)
    context = {
        "tab": "chronicle",
        "contents": contents(viewer),
        "empty_chapters": viewer.campaign.chapters.filter(scenes=None) if can_manage else (),
        "pages_by_kind": pages_by_kind(viewer, clues=False),
        "unread_pages": {mark.page_id for mark in unread_pages([viewer])},
        "keeps_bookmarks": access.keeps_bookmarks(viewer),
        "bookmarks": bookmark_rows(viewer, LATEST_BOOKMARKS),
        "can_manage": can_manage,
    }
    return render(request, "chronicle/home.html", context)
