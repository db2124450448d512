"""Compiles the messages, so that users need no gettext, and puts templates, styles and the manual in the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "candil/locale").rglob("*.po"):
            with catalogue.open("rb") as source, catalogue.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(source))
        if self.target_name == "wheel" and version != "editable":
            # An editable install reads these from the checkout, and must not get copies.
            build_data["force_include"] |= {"static": "candil/static", "templates": "candil/templates"}
            pages = (page.relative_to(self.root).as_posix() for page in Path(self.root, "docs").rglob("*.md"))
            build_data["force_include"] |= {page: f"candil/{page}" for page in pages}
