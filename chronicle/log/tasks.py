from collections.abc import Iterator
from typing import IO

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from chronicle.log import spreadsheet
from chronicle.log.rows import LogRow, all_rows, filtered_cards
from jobs.tasks import FileTask


class ExportLog(FileTask):
    content_type = spreadsheet.CONTENT_TYPE
    title = _("The roll log (CSV)")

    @property
    def start_url(self) -> str:
        return reverse("chronicle:log", args=[self.campaign_key], query=self.arguments["filters"])

    @property
    def file_name(self) -> str:
        return spreadsheet.file_name(self.viewer)

    def write(self, file: IO[bytes]) -> None:
        spreadsheet.write(self.viewer, self._entries(), self.arguments["origin"], file)

    def _entries(self) -> Iterator[LogRow]:
        cards = filtered_cards(self.viewer, **self.arguments["filters"])
        total = cards.count()
        for done, entry in enumerate(all_rows(self.viewer, cards)):
            self.progress(done, total)
            yield entry
