"""The `candil` command.

Each subcommand is a module with a docstring, `add_arguments(parser)` and `run(args)`. They are imported before Django
is set up, so that they can choose its environment; they import models only inside functions.
"""

import argparse
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError

from candil import environment
from candil.cli import (
    backup,
    check_ledger,
    demo,
    export_archive,
    import_archive,
    import_posts,
    prepare,
    reset_link,
    restore,
    serve,
    worker,
)
from core import disk

SUBCOMMANDS = {
    "serve": serve,
    "worker": worker,
    "demo": demo,
    "prepare": prepare,
    "backup": backup,
    "restore": restore,
    "reset-link": reset_link,
    "check-ledger": check_ledger,
    "export": export_archive,
    "import": import_archive,
    "import-posts": import_posts,
}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="candil", description="Role-playing by post, where the post is the move.")
    parser.add_argument("--version", action="version", version=f"candil {version('candil')}")
    subparsers = parser.add_subparsers(dest="subcommand", required=True)
    for name, module in SUBCOMMANDS.items():
        module.add_arguments(subparsers.add_parser(name, help=module.__doc__, description=module.__doc__))
    args = parser.parse_args(argv)
    environment.create_private_files()
    try:
        SUBCOMMANDS[args.subcommand].run(args)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"candil: {error}")
    except DatabaseError as error:
        sys.exit(f"candil: cannot use the database: {'the disk is full.' if disk.is_full_error(error) else error}")
    except KeyboardInterrupt:
        sys.exit(130)
