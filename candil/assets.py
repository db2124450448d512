"""Static files, under names that change with their content so that browsers may keep them for ever."""

import hashlib
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticConfig(StaticFilesConfig):
    # No page uses htmx's extensions, and an import in one's comment would be taken for a missing file.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "django_htmx/ext/*"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # A chain of imports may take a pass for each link.
    max_post_process_passes = 12

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.urls: dict[str, str] = {}

    def url(self, name: str | None) -> str:
        """A page names some thirty files, whose addresses cannot change once they are collected."""
        if not self.manifest_hash:
            # Commands may render a page before the site has ever been served, when nothing is collected yet.
            return FileSystemStorage.url(self, name)
        if name is None or settings.DEBUG:
            return str(super().url(name))
        if name not in self.urls:
            self.urls[name] = super().url(name)
        return self.urls[name]


def collect() -> None:
    """Gather and compress the files, unless none has changed since the last time."""
    digest = hashlib.sha256()
    for folder in (*settings.STATICFILES_DIRS, *(Path(app.path, "static") for app in apps.get_app_configs())):
        for file in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    stamp = settings.DATA_DIR / "static.sha256"
    manifest = settings.STATIC_ROOT / "staticfiles.json"
    if manifest.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    # The old files stay, since a page that was open during an upgrade loads some scripts only when they are needed.
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_text(digest.hexdigest())
