"""The `candil` command: it chooses the site, checks that it may be used, and runs a management command.

Some are plain modules instead, because they take a port, signals or a database before the settings load.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from django.utils.module_loading import import_string

from candil import environment
from candil.cli import demo, move_database, serve, startup, worker
from core import disk

MODULES = {"serve": serve, "worker": worker, "demo": demo, "move-database": move_database}
COMMANDS = {
    "prepare": "candil.management.commands.prepare",
    "backup": "candil.management.commands.backup",
    "restore": "candil.management.commands.restore",
    "reset-link": "accounts.management.commands.reset_link",
    "check-ledger": "candil.management.commands.check_ledger",
    "redraw": "chronicle.management.commands.redraw",
    "export": "transfer.management.commands.export_archive",
    "import": "transfer.management.commands.import_archive",
    "import-posts": "transfer.management.commands.import_posts",
}
# These check the database and take their locks themselves. They must work on one that is damaged, or too new.
UNGUARDED_COMMANDS = ("backup", "restore")


def main(argv: list[str] | None = None) -> None:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or [""]
    parser = argparse.ArgumentParser(prog="candil", description="Role-playing by post, where the post is the move.")
    parser.add_argument("--version", action="version", version=f"candil {version('candil')}")
    subparsers = parser.add_subparsers(dest="subcommand", required=True)
    for one, module in MODULES.items():
        module.add_arguments(subparsers.add_parser(one, help=module.__doc__, description=module.__doc__))
    environment.use_private_umask()
    try:
        if name in MODULES:
            MODULES[name].run(parser.parse_args(argv))
            return
        startup.fail_on_sigterm()
        with nullcontext() if _needs_the_site(name, arguments) else _throwaway_site(name):
            startup.load_settings()
            commands = {one: import_string(f"{path}.Command")() for one, path in COMMANDS.items()}
            for one, command in commands.items():
                command.add_arguments(subparsers.add_parser(one, help=command.help, description=command.help))
            # Ends here for --help, --version or a usage error.
            parser.parse_args(argv)
            if name not in UNGUARDED_COMMANDS:
                startup.open_site()
            call_command(commands[name], *arguments)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"candil: {error}")
    except DatabaseError as error:
        sys.exit(f"candil: cannot use the database: {'the disk is full.' if disk.is_full_error(error) else error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _needs_the_site(name: str, arguments: list[str]) -> bool:
    """Help, and a look at a spreadsheet, work whatever the site's settings are, and create no data folder."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("--campaign", nargs="?")
    given, _others = parser.parse_known_args(arguments)
    return name in COMMANDS and not given.help and (name != "import-posts" or bool(given.campaign))


@contextmanager
def _throwaway_site(name: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="candil-", ignore_cleanup_errors=True) as folder:
        zone = environment.text("CANDIL_TIME_ZONE")
        environment.isolate(folder)
        if name == "import-posts":
            os.environ["CANDIL_TIME_ZONE"] = zone
        yield
