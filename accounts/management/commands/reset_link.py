from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts import access, actions, history


class Command(BaseCommand):
    help = "Print a link that lets someone, even the owner, choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name of the account")

    def handle(self, name: str, **options: Any) -> str:
        user = access.user_named(name)
        if user is None:
            raise CommandError(f"no account is called {name} on the site in {settings.DATA_DIR}.")
        history.record(user, history.Kind.RESET_LINK_BY_COMMAND)
        return settings.PRINTED_URL + actions.reset_path(user)
