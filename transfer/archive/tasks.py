from typing import IO

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import why_no_new_campaign
from chronicle.files import file_name
from jobs.tasks import FileTask, JobError, Task
from transfer.archive.exporting import export_campaign
from transfer.archive.format import ArchiveError
from transfer.archive.importing import Imported, import_campaign


class ExportArchive(FileTask):
    content_type = "application/zip"

    @property
    def title(self) -> str:
        return _("The campaign's archive")

    @property
    def start_url(self) -> str:
        return reverse("chronicle:home", args=[self.campaign_key]) + "#take-away"

    @property
    def file_name(self) -> str:
        return file_name(self.viewer.campaign, "candil.zip")

    def write(self, file: IO[bytes]) -> None:
        export_campaign(self.viewer, file, self.progress)


class ImportArchive(Task):
    @property
    def title(self) -> str:
        return _("The import of %(file)s") % {"file": self.arguments["name"]}

    @property
    def start_url(self) -> str:
        return reverse("transfer:import")

    def run(self) -> None:
        if reason := why_no_new_campaign(self.job.user):
            raise JobError(reason)
        try:
            with self.open_upload() as file:
                # The job ends in the transaction that opens the campaign, so that no restart can import it twice.
                import_campaign(self.job.user, file, self.progress, self._finish, self.arguments.get("site", ""))
        except ArchiveError as error:
            raise JobError(str(error)) from error

    def _finish(self, imported: Imported) -> None:
        warning = _("Some sheets do not match their history. Was the archive edited?")
        self.finish(
            message=_("%(campaign)s has been imported.") % {"campaign": imported.campaign},
            warning=warning if imported.unexplained else "",
            link=reverse("campaigns:table", args=[imported.campaign.key]),
        )
