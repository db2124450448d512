"""One job takes a rulebook file through two steps: it is checked for the GM to review, and then it is written."""

from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.actions import TableError
from jobs.tasks import JobError, Task
from posts.rulebook import actions, listing
from posts.rulebook.checking import Mistaken, check, worded
from posts.rulebook.stand_ins import describer_for
from posts.rulebook.views.copying import told
from rulebook import files, plans
from rulebook.loading import book_of, stamp_of
from rulebook.plans import Plan
from rulebook.sections import sections_of
from rules.book import BadBook
from transfer.decoding import decode

# The rest are counted.
MOST_LISTED = 200


class _BookTask(Task):
    @property
    def start_url(self) -> str:
        return reverse("transfer:upload_rulebook", args=[self.campaign_key])

    def plan(self) -> Plan:
        """Raises Mistaken."""
        campaign_access.require_gm(self.viewer)
        campaign = self.viewer.campaign
        try:
            with self.open_upload() as file:
                brought = files.read(campaign, decode(file.read()))
        except UnicodeError:
            raise JobError(_("That is not a text file. A rulebook is a TOML file, like the one it exports.")) from None
        except BadBook as error:
            raise Mistaken(worded(self.viewer, error.mistakes)) from None
        if not (brought.entries or brought.sections):
            raise JobError(_("That file has no entries."))
        plan = plans.merging(book_of(campaign), brought, drop_the_rest=self.arguments["replace"])
        check(self.viewer, plan)
        return plan


class ReadBook(_BookTask):
    has_next_step = True

    @property
    def title(self) -> str:
        return _("The review of %(file)s") % {"file": self.arguments["name"]}

    def run(self) -> None:
        link, stamp = reverse("transfer:review_rulebook", args=[self.campaign_key]), stamp_of(self.viewer.campaign)
        try:
            plan = self.plan()
        except Mistaken as error:
            context = {"problems": error.problems[:MOST_LISTED], "more": max(len(error.problems) - MOST_LISTED, 0)}
            # A problem may quote the file, and PostgreSQL stores no NUL.
            html = render_to_string("rulebook/problems.html", context).replace("\0", "")
            return self.finish(link=link, html=html, stamp=None)
        campaign, describer = self.viewer.campaign, describer_for(self.viewer, plan.after)
        sections = sections_of(campaign).changes(campaign, plan.sections) if plan.sections else ()
        context = {
            "plan": plan,
            "most": MOST_LISTED,
            "sections": sections,
            "added": [listing.shown(self.viewer, entry, describer) for entry in plan.added[:MOST_LISTED]],
            "changed": [
                (listing.shown(self.viewer, new, describer), describer.differences(old, new))
                for old, new in plan.changed[:MOST_LISTED]
            ],
            "removed": [listing.shown(self.viewer, entry, describer) for entry in plan.removed],
        }
        changes_anything = plan.written or plan.removed or sections
        html = render_to_string("rulebook/preview.html", context)
        return self.finish(link=link, html=html, stamp=str(stamp) if changes_anything else None)


class WriteBook(_BookTask):
    @property
    def title(self) -> str:
        return _("The import of %(file)s") % {"file": self.arguments["name"]}

    def run(self) -> None:
        try:
            plan = self.plan()
            if str(stamp_of(self.viewer.campaign)) != self.arguments["stamp"]:
                raise JobError(_("The rulebook has changed since the review, so nothing was imported."))
            with transaction.atomic():
                actions.carry_out(self.viewer, plan, self.arguments["name"])
                self.finish(message=told(plan), link=reverse("rulebook:book", args=[self.campaign_key]))
        except (Mistaken, TableError) as error:
            raise JobError(str(error)) from error
