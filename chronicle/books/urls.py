from django.urls import path

from chronicle.books import views

app_name = "books"
urlpatterns = [
    path("c/<slug:campaign_key>/book.html", views.book, {"extension": "html"}, name="html"),
    path("c/<slug:campaign_key>/book.epub", views.book, {"extension": "epub"}, name="epub"),
    path("c/<slug:campaign_key>/book.md", views.book, {"extension": "md"}, name="markdown"),
]
