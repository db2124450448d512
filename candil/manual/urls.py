from django.urls import path

from candil.manual import views

app_name = "manual"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:topic>/", views.page, name="page"),
]
