"""The pictures that came with the files. Nothing is ever fetched from another site."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from posixpath import normpath
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from campaigns.pictures import redraw
from rules.text import digest_of
from transfer.past_posts.problems import SheetError


class Pictures:
    """Each is drawn once, into `folder`, where the import finds what its review drew."""

    def __init__(self, files: Mapping[str, Callable[[], bytes]], folder: Path) -> None:
        self.files, self.folder = files, folder
        self.by_name = defaultdict(list)
        for path in files:
            self.by_name[PurePosixPath(path).name.lower()].append(path)
        # Why a picture cannot be kept, by its path.
        self.refused: dict[str, str] = {}

    def find(self, typed: str, file: str) -> str | None:
        """The id of the picture that a post in `file` refers to."""
        for spelling in (typed, unquote(typed)):
            path = unicodedata.normalize("NFC", spelling).replace("\\", "/")
            beside = normpath(PurePosixPath(file).parent / path)
            # A name that two pictures have could show a private one in a public post.
            namesakes = [beside] if beside in self.files else self.by_name.get(PurePosixPath(path).name.lower(), [])
            if len(namesakes) == 1:
                return self._drawn(namesakes[0])
        return None

    def path_of(self, id: str) -> Path:
        return self.folder / f"picture-{id}.webp"

    def _drawn(self, path: str) -> str | None:
        id = digest_of(path)
        if path not in self.refused and not self.path_of(id).exists():
            try:
                drawn = redraw(ContentFile(self.files[path]()))
            except (ValidationError, SheetError) as error:
                self.refused[path] = error.messages[0] if isinstance(error, ValidationError) else str(error)
            else:
                (unfinished := self.folder / "picture.part").write_bytes(drawn.read())
                unfinished.replace(self.path_of(id))
        return None if path in self.refused else id


def stand_in(id: str) -> str:
    """A picture's address in a post's text, until the picture is stored."""
    return f"/imported-picture/{id}/"
