"""Check that the history of every sheet adds up to the sheet. It changes nothing, and the site may be running."""

import argparse

from django.core.management import CommandError

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    from campaigns.ledger.audit import discrepancies
    from campaigns.ledger.models import Change
    from candil.chronicle.archive.snapshot import snapshot

    with snapshot():
        found, changes = list(discrepancies()), Change.objects.count()
    if found:
        startup.say(*found)
        raise CommandError(f"the ledger and the sheets disagree. Differences: {len(found)}.")
    startup.say(f"The ledger adds up to the sheets. Changes checked: {changes}.")
