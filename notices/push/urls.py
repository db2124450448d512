from django.urls import path

from notices.push import views

app_name = "push"
urlpatterns = [
    path("", views.devices, name="devices"),
    path("subscription/", views.subscription, name="subscription"),
]
