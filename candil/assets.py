"""Static files, under names that change with their content so that browsers may keep them for ever."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        # Commands may render a page before the site has ever been served, when nothing is collected yet.
        return str(super().stored_name(name)) if self.hashed_files else name
