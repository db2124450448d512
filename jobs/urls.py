from django.urls import path

from jobs import views

app_name = "jobs"
urlpatterns = [
    path("", views.job_list, name="list"),
    path("<slug:job_key>/", views.job, name="job"),
    path("<slug:job_key>/progress/", views.progress, name="progress"),
    path("<slug:job_key>/file/", views.file, name="file"),
    path("<slug:job_key>/discard/", views.discard, name="discard"),
]
