"""Try Candil on a throwaway site with sample campaigns."""

import argparse
import tempfile

from candil import environment
from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    startup.add_port(parser)


def run(args: argparse.Namespace) -> None:
    startup.exit_on_sigterm()
    with (
        startup.listen(environment.LOOPBACK, args.port) as listener,
        tempfile.TemporaryDirectory(prefix="candil-demo-", ignore_cleanup_errors=True) as folder,
    ):
        environment.isolate(folder)
        startup.set_up("candil.demo.settings")
        from candil.demo import visitors

        startup.say("Setting the table...")
        startup.upgrade()
        visitors.seat()
        address = startup.address_of(listener)
        startup.say(
            "",
            f"  Take the two-minute tour:  {address}/demo/tour/1/",
            f"  Enter as the game master:  {address}/demo/gm/",
            f"  Enter as a player:         {address}/demo/player/",
            "",
            f"Candil is running at {address}/ (Ctrl+C stops it, and the demo is thrown away)",
        )
        with startup.worker():
            startup.serve_on(listener)
