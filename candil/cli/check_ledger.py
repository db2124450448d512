"""Check that the history of every sheet adds up to the sheet. It changes nothing, and the site may be running."""

import argparse

from django.core.management import CommandError

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    from candil.auditing import audit
    from core.snapshot import snapshot

    with snapshot():
        found, changes = audit()
    if found:
        startup.say(*found)
        raise CommandError(f"the ledger and the sheets disagree. Differences: {len(found)}.")
    startup.say(f"The ledger adds up to the sheets. Changes checked: {changes}.")
