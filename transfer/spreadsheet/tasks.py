"""One job takes a spreadsheet through two steps: it is read for the GM to review, and then its posts are added."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from jobs.tasks import JobError, Task
from transfer.spreadsheet import actions, preview
from transfer.spreadsheet.plans import Plan, plan_import
from transfer.spreadsheet.problems import AmbiguousDates, SheetError
from transfer.spreadsheet.sheets import Sheet, read_sheet


class _SheetTask(Task):
    @property
    def start_url(self) -> str:
        return reverse("transfer:upload_posts", args=[self.campaign_key])

    def read(self) -> tuple[Sheet, Plan]:
        with self.open_upload() as file:
            sheet = read_sheet(file.read(), timezone.get_current_timezone(), self.arguments.get("first"))
        return sheet, plan_import(self.viewer, sheet)


class ReadSheet(_SheetTask):
    has_next_step = True

    @property
    def title(self) -> str:
        return _("The review of %(file)s") % {"file": self.arguments["name"]}

    def run(self) -> None:
        link = reverse("transfer:review_posts", args=[self.campaign_key])
        try:
            sheet, plan = self.read()
            html = preview.html(self.viewer, sheet, plan)
        except AmbiguousDates as question:
            self.finish(link=link, question=str(question))
        except SheetError as error:
            raise JobError(str(error)) from error
        else:
            counts = {"new_posts": len(plan.entries), "already_here": plan.already_here}
            self.finish(link=link, html=html, speakers=list(plan.speakers), **counts)


class AddPosts(_SheetTask):
    @property
    def title(self) -> str:
        return _("The import of %(file)s") % {"file": self.arguments["name"]}

    @property
    def if_cancelled(self) -> str:
        return _("The posts added so far stay. Sending the file again adds only the rest.")

    def run(self) -> None:
        try:
            _sheet, plan = self.read()
            added = actions.add_posts(self.viewer, plan, self.arguments["choices"], self.progress)
        except SheetError as error:
            raise JobError(str(error)) from error
        # The count includes the posts that an interrupted attempt added.
        added += max(plan.already_here - self.arguments["already_here"], 0)
        message = ngettext("%(count)s post added.", "%(count)s posts added.", added) % {"count": added}
        self.finish(message=message, link=self.viewer.campaign.get_absolute_url())
