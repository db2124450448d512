"""Run deadlines, notices and mail, for a site that is served by something other than `candil serve`."""

import argparse
import time

from django.core.management import CommandError, call_command

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    startup.exit_on_sigterm()
    startup.set_up()
    try:
        call_command("migrate", check_unapplied=True, verbosity=0)
    except SystemExit as error:
        if not error.code:
            raise
        raise CommandError("the database is not ready for this version: run `candil prepare` first.") from error
    # In threads of its own, so that a signal lets it finish the mail in hand.
    with startup.worker():
        startup.say("The worker is running (Ctrl+C stops it)")
        while not startup.asked_to_stop():
            time.sleep(1)
