"""Print a link that lets someone, even the owner, choose a new password."""

import argparse

from django.conf import settings
from django.core.management import CommandError

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the name of the account")


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    from accounts import access, actions, history

    user = access.user_named(args.name)
    if user is None:
        raise CommandError(f"no account is called {args.name} on the site in {settings.DATA_DIR}.")
    history.record(user, history.Kind.RESET_LINK_BY_COMMAND)
    startup.say((settings.SITE_URL or startup.DEFAULT_ADDRESS) + actions.reset_path(user))
