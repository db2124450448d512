"""What the subcommands that move campaigns share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from django.core.management import CommandError
from django.utils import translation

from candil.cli import startup

if TYPE_CHECKING:
    from campaigns.access import Viewer


def set_up() -> None:
    startup.stop_politely()
    startup.set_up()
    translation.activate("en")


def opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.") from error


def gm_of(typed: str) -> "Viewer":
    """The first game master of the campaign that has this name, key or address."""
    from campaigns.access import Viewer
    from campaigns.models import Campaign, Role
    from rules.text import fold

    campaigns = list(Campaign.objects.filter(importing_at=None, deleted_at=None).order_by("pk"))
    found = [one for one in campaigns if one.key in typed.split("/") or fold(one.name) == fold(typed)]
    if len(found) != 1:
        listed = "".join(f"\n  {one.key}  {one.name}" for one in found or campaigns)
        problem = f"several campaigns are called {typed}" if found else f"no campaign is called {typed}"
        raise CommandError(f"{problem}. Give the key of one:{listed}" if listed else "this site has no campaigns.")
    # One whose account is gone will do: the campaign must still be able to leave.
    gms = found[0].members.filter(role=Role.GM, removed_at=None).order_by("pk")
    return Viewer.of(gms.exclude(user=None).first() or gms[0])


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm

    # It draws nothing unless there is a terminal to watch it.
    with tqdm(unit=f" {unit}", unit_scale=True, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
