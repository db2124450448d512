"""A data folder with its tables and static files. It is slow to make, so pytest's cache keeps it."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from filelock import FileLock

from tests.site import environment

ROOT = Path(__file__).parent.parent
DATABASE = "candil.sqlite3"
MAKE = """
from django.core.management import call_command
from candil import assets, warming
warming.warm_up()
call_command("migrate", verbosity=0)
assets.collect()
"""


def _digest():
    """Of all that shapes the tables. A site collects its static files again by itself if they have changed."""
    files = [ROOT / "constraints.txt", ROOT / "chronicle/search/index.py"]
    files += sorted(file for app in apps.get_app_configs() for file in Path(app.path).glob("migrations/*.py"))
    return hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()


@pytest.fixture(scope="session")
def blank_site(pytestconfig):
    """Never write to it."""
    cache = pytestconfig.cache.mkdir("blank-site")
    data, stamp, digest = cache / "data", cache / "digest", _digest()
    with FileLock(cache / "lock"):
        if not stamp.exists() or stamp.read_text() != digest:
            stamp.unlink(missing_ok=True)
            shutil.rmtree(data, ignore_errors=True)
            command = [sys.executable, "-m", "django", "shell", "--settings=candil.settings", "-c", MAKE]
            subprocess.run(command, env=environment(data), check=True)
            stamp.write_text(digest)
    return data


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """On SQLite, each process starts from a copy of the blank site's database."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(request.getfixturevalue("blank_site") / DATABASE, settings.DATABASES["default"]["TEST"]["NAME"])
    return True


@pytest.fixture
def empty_site(blank_site, tmp_path):
    """A data folder for a real process."""
    return shutil.copytree(blank_site, tmp_path / "data")
