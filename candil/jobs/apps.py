from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "candil.jobs"
    label = "jobs"
