from typing import IO

from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer, seats_of
from jobs.tasks import FileTask
from transfer.own_data import exporting


class ExportOwnData(FileTask):
    content_type = "application/zip"
    title = _("Your data")

    @property
    def start_url(self) -> str:
        return reverse("transfer:own_data")

    @property
    def file_name(self) -> str:
        return f"candil-{slugify(self.job.user.username) or self.job.user.pk}.zip"

    def viewers(self) -> list[Viewer]:
        return [Viewer.of(seat) for seat in seats_of(self.job.user)]

    def write(self, file: IO[bytes]) -> None:
        exporting.write(self.job.user, file, self.progress)
