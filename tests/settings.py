"""The site's settings, made quick and kept away from any real site's data."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CANDIL_") or name == "EMAIL_URL"]:
    del os.environ[name]
os.environ["CANDIL_DATA"] = tempfile.mkdtemp(prefix="candil-tests-")
atexit.register(shutil.rmtree, os.environ["CANDIL_DATA"], ignore_errors=True)
# Playwright keeps an event loop running in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from candil.settings import *  # noqa: E402, F403
from candil.settings import CACHES, DATA_DIR, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
# Many tests go faster than any person, and many have no database. Those of the limits set both as a site has them.
RATE_LIMITS = {}
DAILY_BACKUPS = False
CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}

# Each process has a database of its own, so that several runs can go on at once.
database = DATABASES["default"]
if database["ENGINE"].endswith("sqlite3"):
    # On a file, because tests of the lock need several connections.
    database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    database["OPTIONS"]["cached_statements"] = 2000
else:
    database["TEST"] = {"NAME": f"test_candil_{os.getpid()}"}
