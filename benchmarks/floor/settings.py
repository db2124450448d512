"""Candil's database and models, behind the middleware and sessions that `startproject` gives."""

from django.conf import global_settings

from candil.settings import *  # noqa: F403
from candil.settings import INSTALLED_APPS

INSTALLED_APPS = [app for app in INSTALLED_APPS if not app.startswith("allauth") and "Admin" not in app]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
AUTHENTICATION_BACKENDS = global_settings.AUTHENTICATION_BACKENDS
SESSION_ENGINE = global_settings.SESSION_ENGINE
ROOT_URLCONF = "benchmarks.floor.urls"
