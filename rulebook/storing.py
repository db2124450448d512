"""Writing a plan that has been checked. It is called inside an event, by `posts.rulebook.actions`."""

from django.db import connection

from campaigns.ledger.batch import batched
from campaigns.models import Campaign
from rulebook import signals
from rulebook.models import Entry
from rulebook.plans import Plan
from rulebook.sections import sections_of
from rules import book as engine


def store(campaign: Campaign, plan: Plan) -> None:
    if plan.sections:
        sections_of(campaign).write(campaign, plan.sections)
    wanted = campaign.entries.filter(key__in=[entry.key for entry in (*plan.written, *plan.removed)])
    rows = {row.key: row for row in wanted}
    if removed := [rows[entry.key] for entry in plan.removed]:
        signals.entries_deleted.send(Entry, campaign=campaign, entries=removed)
    with batched() as batch:
        for row in removed:
            batch.delete(row)
        batch.write_rows()
        _update([_filled(rows[entry.key], entry) for _old, entry in plan.changed])
        batch.create([_filled(Entry(campaign=campaign, key=one.key, kind=one.kind), one) for one in plan.added])
    if plan.written and not campaign.uses_rulebook:
        campaign.uses_rulebook = True
        campaign.save(update_fields=["uses_rulebook"])


def _update(rows: list[Entry]) -> None:
    """Written by hand: a file may change every entry, and the ORM would hold the lock twice as long."""
    changed = [(row.name, row.definition, row.digest, row.pk) for row in rows if row.note_edits()]
    if not changed:
        return
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            UPDATE rulebook_entry SET name = wanted.column1, definition = wanted.column2, digest = wanted.column3
            FROM (VALUES {", ".join(["(%s, %s, %s, %s)"] * len(changed))}) AS wanted
            WHERE id = wanted.column4
            """,
            [value for row in changed for value in row],
        )


def _filled(row: Entry, entry: engine.Entry) -> Entry:
    row.name, row.values = engine.write_entry(entry)
    row.seal()
    return row
