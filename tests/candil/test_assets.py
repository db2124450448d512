import os

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from candil import assets


@pytest.fixture
def scripts(settings, tmp_path):
    (folder := tmp_path / "source").mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT, settings.DATA_DIR = [folder], tmp_path / "static", tmp_path
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = settings.STORAGES | {"staticfiles": {"BACKEND": "candil.assets.Storage"}}
    return folder


def test_an_upgrade_renames_what_imports_a_changed_script_and_keeps_the_old_files(scripts, settings):
    (scripts / "page.js").write_text('import("./later.js");')
    versions = []
    for text in ("old", "new"):
        (scripts / "later.js").write_text(text)
        # Installed files may be dated before the last collection.
        os.utime(scripts / "later.js", (0, 0))
        assets.collect()
        versions.append((settings.STATIC_ROOT / staticfiles_storage.stored_name("page.js")).read_text())
    assert [(settings.STATIC_ROOT / page.split('"')[1]).read_text() for page in versions] == ["old", "new"]
