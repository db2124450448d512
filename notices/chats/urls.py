from django.urls import path

from notices.chats import views

app_name = "chats"
urlpatterns = [path("c/<slug:campaign_key>/chat/", views.page, name="page")]
