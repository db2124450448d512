"""Settings for every Candil site. What differs between sites comes from the environment: see docs/hosting.md."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.contrib.messages import constants as message_levels
from jinja2 import StrictUndefined

from candil import environment

# Lets forms and admin classes name their model, as ModelForm[Scene].
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()

DEBUG = environment.switch("CANDIL_DEBUG", default=False)
SECRET_KEY = os.environ.get("CANDIL_SECRET_KEY") or environment.secret_key(DATA_DIR)

INSTALLED_APPS = [
    "candil",
    "transfer",
    "recruiting",
    "desk",
    "notices",
    "notices.push",
    "notices.chats",
    "chronicle",
    "jobs",
    "posts",
    "characters",
    "characters.wod",
    "characters.hitos",
    "characters.custom",
    "rulebook",
    "campaigns",
    "campaigns.ledger",
    "accounts",
    "rules",
    "allauth",
    "allauth.account",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "template_partials",
    "campaigns.admin.apps.GameMasterAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "candil.assets.StaticConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "candil.middleware.GZipPages",
    "candil.middleware.never_stored",
    "candil.writer_queue.middleware",
    "csp.middleware.CSPMiddleware",
    "candil.disk_full.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "candil.middleware.Limits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.preferences",
    "accounts.middleware.forget_on_sign_out",
    "campaigns.picture_queue.remember_request",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "candil.disk_full.DiskFullMiddleware",
]

ROOT_URLCONF = "candil.urls"
WSGI_APPLICATION = "candil.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            # Nearly every template uses these, so none has to load them.
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.context_processors.viewer",
                "campaigns.context_processors.csrf_cookie",
                "campaigns.context_processors.theme",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates/jinja2"],
        "OPTIONS": {"environment": "candil.jinja.environment", "undefined": StrictUndefined, "lstrip_blocks": True},
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"
MESSAGE_TAGS = {message_levels.ERROR: "danger error"}  # Bootstrap's word, and the admin's

# Data

DATABASES = {"default": environment.database(environment.text("DATABASE_URL"), DATA_DIR)}
environment.make_private(DATA_DIR, DATABASES["default"])
DAILY_BACKUPS = environment.switch("CANDIL_BACKUPS", default=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# No route serves this folder: uploads go through views that check who is asking.
MEDIA_ROOT = DATA_DIR / "uploads"
MEDIA_URL = "/uploads/"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "candil.assets.Storage"},
}
# A bucket is laid out like the data folder. See core/files.py.
BUCKET = environment.bucket(environment.text("CANDIL_STORAGE_URL"))
if BUCKET:
    uploads = {"location": f"{BUCKET['location']}/{MEDIA_ROOT.name}".lstrip("/"), "file_overwrite": False}
    STORAGES["default"] = {"BACKEND": "core.bucket.Storage", "OPTIONS": BUCKET | uploads}
    STORAGES["bucket"] = {"BACKEND": "core.bucket.Storage", "OPTIONS": BUCKET}
# The admin posts every row of a long sheet at once.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# In one request, apart from its files. More is read only to hand it back.
LONGEST_TEXT = 5 * 2**19
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
# A campaign's archive, with its pictures.
LARGEST_REQUEST = 256 * 1024 * 1024
CACHES = {
    # allauth counts attempts to sign in here, so every process must see the same one.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "candil_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # Cards as drawn, in each process. Under DEBUG none is kept, since their template may be changing.
    "cards": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "cards",
        "TIMEOUT": 0 if DEBUG else None,
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
}

# Background jobs. A job's row stores the name of its kind.

JOB_KINDS = {
    "book": "chronicle.books.tasks.MakeBook",
    "export-archive": "transfer.archive.tasks.ExportArchive",
    "import-archive": "transfer.archive.tasks.ImportArchive",
    "read-rulebook": "transfer.rulebook.tasks.ReadBook",
    "write-rulebook": "transfer.rulebook.tasks.WriteBook",
    "export-log": "chronicle.log.tasks.ExportLog",
    "export-own-data": "transfer.own_data.tasks.ExportOwnData",
    "read-sheet": "transfer.past_posts.tasks.ReadSheet",
    "add-posts": "transfer.past_posts.tasks.AddPosts",
    "undo-import": "transfer.past_posts.tasks.UndoImport",
}

# Address and security

SITE_URL = environment.public_origin(environment.text("CANDIL_URL"))
# What the links that commands print start with.
PRINTED_URL = SITE_URL or f"http://{environment.LOOPBACK}:{environment.DEFAULT_PORT}"
HTTPS = SITE_URL.startswith("https://")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts(environment.text("CANDIL_HOSTS"))]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).netloc.removesuffix(f":{urlsplit(SITE_URL).port}").rstrip("."))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

# Candil does not speak TLS itself, so an https address means that a proxy stands in front.
PROXIES = environment.number("CANDIL_PROXIES", default=1 if HTTPS else 0)
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
ALLAUTH_TRUSTED_PROXY_COUNT = PROXIES
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# Binding the owner's other subdomains to HTTPS is not for one site to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Browsers share cookies between the ports of a host, so each site names its own.
SITE_MARK = hashlib.sha256(f"cookies:{SECRET_KEY}".encode()).hexdigest()[:6]
SESSION_COOKIE_NAME = f"candil_session_{SITE_MARK}"
CSRF_COOKIE_NAME = f"candil_csrf_{SITE_MARK}"
LANGUAGE_COOKIE_NAME = f"candil_language_{SITE_MARK}"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
CSRF_FAILURE_VIEW = "candil.views.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # Bootstrap draws its icons as data: pictures, and posts may show pictures from other sites.
        "img-src": [SELF, "data:", "https:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# For each person, in a minute. The composer sends a preview at each pause in typing: 85 a minute at the very most.
RATE_LIMITS = {"posting": 60, "sending": 600, "downloading": 10}
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = {"login": "30/m/ip", "login_failed": "10/m/ip,5/300s/key"}
if not environment.switch("CANDIL_RATE_LIMITS", default=True):
    RATE_LIMITS, ACCOUNT_RATE_LIMITS = {}, False

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Candil] "
ACCOUNT_ADAPTER = "recruiting.signup.AdvertAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}

# Mail

EMAIL_URL = environment.text("EMAIL_URL")
globals().update(environment.mail(EMAIL_URL))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM") or f"Candil <candil@{urlsplit(SITE_URL).hostname or 'localhost'}>"

# Pushes and chats go to their services' known hosts, and to these.

DELIVERY_HOSTS = environment.delivery_hosts("CANDIL_DELIVERY_HOSTS")

# Language and time

LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español"), ("en", "English")]
FORMAT_MODULE_PATH = "candil.formats"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone("CANDIL_TIME_ZONE")
USE_TZ = True

# Logs

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "candil.logs.WithoutTokens",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {
        "handlers": ["console"],
        "level": environment.choice("CANDIL_LOG_LEVEL", logging.getLevelNamesMapping(), "INFO"),
    },
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        # Its warnings quote the address that it sends to, which is a secret.
        "urllib3": {"level": "ERROR"},
        # At DEBUG it would log every request to the bucket, with its signature.
        "botocore": {"level": "WARNING"},
        "waitress": {"level": "WARNING"},
        # It warns whenever a request waits for a thread, which every first visit causes.
        "waitress.queue": {"level": "ERROR"},
    },
}
if log_file := environment.text("CANDIL_LOG_FILE"):
    LOGGING["root"]["handlers"].append("file")
    LOGGING["handlers"]["file"] = {
        "class": "logging.handlers.RotatingFileHandler",
        "formatter": "plain",
        "filename": DATA_DIR / log_file,
        "encoding": "utf-8",
        "maxBytes": 2_000_000,
        "backupCount": 2,
    }
