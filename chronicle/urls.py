from django.urls import include, path

from chronicle import views
from chronicle.clues import views as clues
from chronicle.log import views as log
from chronicle.pages import views as pages
from chronicle.reading import views as reading
from chronicle.search import views as search

inside_a_campaign = [
    path("chronicle/", views.home, name="home"),
    path("search/", search.search, name="search"),
    path("story/", reading.read, name="read"),
    path("s/<slug:scene_key>/find/", reading.jump, name="jump"),
    path("s/<slug:scene_key>/p/<slug:post_key>/bookmark/", reading.bookmark, name="bookmark"),
    path("bookmarks/", reading.bookmark_list, name="bookmarks"),
    path("chapters/new/", reading.chapter, name="new_chapter"),
    path("chapters/<slug:chapter_key>/", reading.chapter, name="chapter"),
    path("chapters/<slug:chapter_key>/delete/", reading.delete_chapter, name="delete_chapter"),
    path("pages/new/", pages.edit, name="new_page"),
    path("pages/pictures/<slug:picture_key>/", pages.picture, name="picture"),
    path("pages/<slug:page_key>/", pages.page, name="page"),
    path("pages/<slug:page_key>/edit/", pages.edit, name="edit_page"),
    path("pages/<slug:page_key>/move/", pages.move, name="move_page"),
    path("pages/<slug:page_key>/delete/", pages.delete, name="delete_page"),
    path("pages/<slug:page_key>/pdf/", pages.pdf, name="pdf"),
    path("pages/<slug:page_key>/give/", clues.give, name="give"),
    path("pages/<slug:page_key>/take-back/", clues.take_back, name="take_back"),
    path("clues/", clues.clue_list, name="clues"),
    path("log/", log.log, name="log"),
    path("log/csv/", log.spreadsheet, name="spreadsheet"),
    path("log/dice/", log.luck, name="luck"),
]

app_name = "chronicle"
urlpatterns = [
    path("search/", search.search_everywhere, name="search_everywhere"),
    path("c/<slug:campaign_key>/", include(inside_a_campaign)),
]
