"""Check that the history of every sheet adds up to the sheet. It changes nothing, and the site may be running."""

import argparse

from django.core.management import CommandError
from django.db import connection

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    from campaigns.ledger.audit import discrepancies
    from campaigns.ledger.models import Change

    # The ledger and the sheets must be read as of one moment, and without holding up those who are posting.
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            found, changes = list(discrepancies()), Change.objects.count()
        finally:
            cursor.execute("ROLLBACK")
    if found:
        startup.say(*found)
        raise CommandError(f"the ledger and the sheets disagree. Differences: {len(found)}.")
    startup.say(f"The ledger adds up to the sheets. Changes checked: {changes}.")
