"""What the commands that export and import share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.management import CommandError
from tqdm import tqdm

from campaigns.access import Viewer
from campaigns.models import Campaign, Role
from rules.text import fold


def open_input(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.") from error


def gm_of(typed: str) -> Viewer:
    """The first game master of the campaign that has this name, key or address."""

    campaigns = list(Campaign.objects.filter(importing_at=None, deleted_at=None).order_by("pk"))
    found = [one for one in campaigns if one.key in typed.split("/") or fold(one.name) == fold(typed)]
    if len(found) != 1:
        listed = "".join(f"\n  {one.key}  {one.name}" for one in found or campaigns)
        problem = f"several campaigns are called {typed}" if found else f"no campaign is called {typed}"
        raise CommandError(f"{problem}. Give the key of one:{listed}" if listed else "this site has no campaigns.")
    # A GM whose account was deleted will do, or that campaign could never be exported.
    gms = found[0].members.filter(role=Role.GM, removed_at=None).order_by("pk")
    return Viewer.of(gms.exclude(user=None).first() or gms[0])


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:

    # It draws nothing unless there is a terminal to watch it.
    with tqdm(unit=f" {unit}", unit_scale=True, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
