"""One job takes the files through two steps: they are read for the GM to review, and then their posts are added."""

from dataclasses import asdict

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.text_lists import join_names
from jobs.tasks import JobError, Task
from posts.writing.plan import vocabulary
from transfer.past_posts import preview
from transfer.past_posts.actions import import_posts
from transfer.past_posts.converted import PastPost, convert_rows
from transfer.past_posts.pictures import Pictures
from transfer.past_posts.plans import Plan, keys_by_name
from transfer.past_posts.problems import AmbiguousDates, SheetError, UnclearLayout
from transfer.past_posts.reading import read_sheet
from transfer.past_posts.rows import Sheet
from transfer.past_posts.undoing import undo_import


class _PastPostsTask(Task):
    @property
    def start_url(self) -> str:
        return reverse("transfer:upload_posts", args=[self.campaign_key])


class _ReadingTask(_PastPostsTask):
    # How much of the progress bar goes to reading, in percent.
    reading_share = 100

    def read(self) -> tuple[Sheet, list[PastPost], Pictures]:
        names, zone = keys_by_name(self.viewer), timezone.get_current_timezone()
        with self.open_upload() as file:
            sheet = read_sheet(file, self.arguments.get("file", ""), zone, self.arguments, names)  # type: ignore[arg-type]
            pictures, verbs = Pictures(sheet.pictures, self.job.folder), vocabulary(self.viewer.campaign.system)
            return sheet, convert_rows(sheet, verbs, pictures, names, self._read_so_far), pictures

    def _read_so_far(self, done: int, total: int) -> None:
        self.progress(done * self.reading_share, total * 100)


class ReadSheet(_ReadingTask):
    has_next_step = True

    @property
    def title(self) -> str:
        return _("The review of %(file)s") % {"file": self.arguments["name"]}

    def run(self) -> None:
        link = reverse("transfer:review_posts", args=[self.campaign_key])
        try:
            sheet, past_posts, pictures = self.read()
        except AmbiguousDates as question:
            self.finish(link=link, question=str(question))
        except UnclearLayout as question:
            self.finish(link=link, question=str(question), layouts=[asdict(question.layout)])
        except SheetError as error:
            raise JobError(str(error)) from error
        else:
            plan = Plan(self.viewer, past_posts, self.arguments.get("choices", {}), self.arguments.get("private"))
            self.finish(
                link=link,
                html=preview.html(sheet, plan, pictures),
                speakers=[*plan.speakers, *preview.unknown_readers(plan)],
                new_scenes=[place.title for place in plan.places if not place.scene],
                layouts=[asdict(layout) for layout in sheet.layouts[:1]],
                new_posts=plan.added,
                corrected=plan.corrected,
                hidden_rows=len(sheet.hidden_rows),
            )


class AddPosts(_ReadingTask):
    reading_share = 15

    @property
    def title(self) -> str:
        return _("The import of %(file)s") % {"file": self.arguments["name"]}

    @property
    def if_cancelled(self) -> str:
        return _("The posts added so far stay. Send the files again to add the rest, or undo the import.")

    def run(self) -> None:
        try:
            _sheet, past_posts, pictures = self.read()
            outcome = import_posts(
                self.viewer,
                past_posts,
                pictures,
                self.arguments["name"],
                choices=self.arguments["choices"],
                private=self.arguments.get("private"),
                # The job's key, so that a restart goes on with the same import.
                key=self.job.key,
                progress=self._added_so_far,
            )
        except SheetError as error:
            raise JobError(str(error)) from error
        message = ngettext("%(count)s post added.", "%(count)s posts added.", outcome.added) % {"count": outcome.added}
        if count := outcome.corrected:
            message += " " + ngettext("%(count)s post corrected.", "%(count)s posts corrected.", count) % {
                "count": count
            }
        if outcome.added and self.viewer.campaign.members.reserved().exists():
            message += " " + _("The Table tab has a link for each kept seat.")
        self.finish(message=message, link=self.viewer.campaign.get_absolute_url())

    def _added_so_far(self, done: int, total: int) -> None:
        self.progress(total * self.reading_share + done * (100 - self.reading_share), total * 100)


class UndoImport(_PastPostsTask):
    @property
    def title(self) -> str:
        return _("The undoing of %(file)s") % {"file": self.arguments["name"]}

    @property
    def if_cancelled(self) -> str:
        return _("The posts taken out so far stay out. Undo the import again to take out the rest.")

    def run(self) -> None:
        source = self.viewer.campaign.imports.filter(key=self.arguments["import"]).first()
        try:
            kept = undo_import(self.viewer, source, self.progress) if source else []
        except SheetError as error:
            raise JobError(str(error)) from error
        self.finish(
            message=_("The import has been undone."),
            warning=_("These stay, since they are in use: %(names)s.") % {"names": join_names(kept)} if kept else "",
            link=self.viewer.campaign.get_absolute_url(),
        )
