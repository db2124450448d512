from django.urls import include, path

from posts.rulebook.views import builder, copying, editing, reading

inside_the_tab = [
    path("", reading.book, name="book"),
    path("history/", reading.history, name="history"),
    path("builder/", builder.build, name="builder"),
    path("copy/", copying.sources, name="sources"),
    path("copy/<slug:source_key>/", copying.copy, name="copy"),
    path("new/<slug:entry_kind>/", editing.new, name="new"),
    path("e/<slug:entry_key>/", reading.entry, name="entry"),
    path("e/<slug:entry_key>/edit/", editing.edit, name="edit"),
    path("e/<slug:entry_key>/delete/", editing.delete, name="delete"),
]

app_name = "rulebook"
urlpatterns = [path("c/<slug:campaign_key>/rulebook/", include(inside_the_tab))]
