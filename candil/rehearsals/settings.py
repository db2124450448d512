"""For `manage.py rehearse`: a database in memory stands in for the site's, which is never opened."""

from candil import environment
from candil.settings import *  # noqa: F403
from candil.settings import DATA_DIR, STORAGES

DATABASES = {"default": environment.database("sqlite://:memory:", DATA_DIR)}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
