"""The three sites that are compared, each built once and served by gunicorn on loopback."""

import hashlib
import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import story
from benchmarks.databases import Database
from benchmarks.timing import Browser
from candil import environment

ROOT = Path(__file__).resolve().parent.parent
SPIRIT = "django-spirit==0.14.3"
WORKERS = 2
# What is built is kept until one of these changes. Each run migrates its own copy.
RECIPE = ("benchmarks/story.py", "benchmarks/copying.py", "benchmarks/build.py")


@dataclass(frozen=True)
class Site:
    python: str
    variables: dict[str, str]

    def call(self, function: str, **arguments: Any) -> Any:
        return json.loads(self.run("benchmarks.call", function, text=json.dumps(arguments)))

    def run(self, module: str, *arguments: str, text: str = "") -> str:
        command = [self.python, "-m", module, *arguments]
        return subprocess.check_output(command, input=text, text=True, env=self._environment(), cwd=ROOT)

    @contextmanager
    def serving(
        self, application: str = "django.core.wsgi:get_wsgi_application()", workers: int = WORKERS
    ) -> Iterator[tuple[int, int]]:
        """Its port, and the id of gunicorn's master process."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            options = [f"--bind=fd://{listener.fileno()}", f"--workers={workers}", "--log-level=warning"]
            command = [self.python, "-m", "gunicorn", *options, "--timeout=120", "--no-control-socket", application]
            with subprocess.Popen(command, env=self._environment(), cwd=ROOT, pass_fds=[listener.fileno()]) as server:
                try:
                    yield listener.getsockname()[1], server.pid
                finally:
                    server.terminate()

    @contextmanager
    def node(self, *, worker: bool) -> Iterator[tuple[int, int]]:
        """`candil serve`, as the hosting page runs it: its port and its id."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [self.python, "-m", "candil", "serve", f"--port={port}", *(() if worker else ["--no-worker"])]
        with subprocess.Popen(command, env=self._environment(), cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
            try:
                if not any("is running at" in line for line in server.stdout or ()):
                    raise SystemExit("Candil did not start.")
                yield port, server.pid
            finally:
                server.terminate()

    def _environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CANDIL_", "EMAIL_"))}
        return inherited | self.variables


@dataclass(frozen=True)
class Running:
    # As benchmarks.build describes them: each system's, from the shortest to the longest.
    scenes: list[dict[str, Any]]
    # The scene with a map and powers.
    battle: dict[str, Any]
    campaigns: int
    # Spirit's, as long as the middle scene.
    topic: str
    player: Browser
    # The same player, at a server that draws every card anew, as it must on a page that she has not opened before.
    newcomer: Browser
    gm: Browser
    floor: Browser
    spirit: Browser
    master: int


def candil(folder: Path, url: str, settings: str = "candil.settings") -> Site:
    variables = {"DJANGO_SETTINGS_MODULE": settings, "CANDIL_DATA": str(folder / "data"), "DATABASE_URL": url}
    # One player posts here faster than anyone may.
    return Site(sys.executable, variables | {"CANDIL_RATE_LIMITS": "false"})


def spirit(folder: Path, url: str) -> Site:
    home = folder / SPIRIT.replace("==", "-")
    if not (home / "installed").exists():
        print(f"Installing {SPIRIT}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        pip = [home / "bin/python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "-c", ROOT / "constraints.txt", SPIRIT, "gunicorn", "psycopg[binary]"], check=True)
        (home / "installed").touch()
    variables = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.forum.settings",
        "FORUM_DATABASE": json.dumps(environment.database(url, folder)),
        "FORUM_INDEX": str(folder / "index"),
    }
    return Site(str(home / "bin/python"), variables)


def built(folder: Path, database: Database, name: str, site: Site, function: str, recipe: str, **given: Any) -> Any:
    note = folder / f"{name}.{database.title}.json"
    kept = json.loads(note.read_text()) if note.exists() and database.has(name) else {}
    if kept.get("recipe") != recipe:
        print(f"Building {name} on {database.title}", flush=True)
        note.unlink(missing_ok=True)
        database.create(name)
        kept = {"recipe": recipe, "holds": site.call(function, **given)}
        note.write_text(json.dumps(kept))
    return kept["holds"]


def digest(sizes: list[int], *patterns: str) -> str:
    files = sorted(file for pattern in patterns for file in ROOT.glob(pattern))
    return hashlib.sha256(repr([sizes, *(file.read_bytes() for file in files)]).encode()).hexdigest()


def originals(folder: Path, database: Database, sizes: list[int]) -> tuple[dict[str, Any], dict[str, str]]:
    """What Candil's long scenes hold, and Spirit's topic."""
    site, forum = candil(folder, database.url("candil")), spirit(folder, database.url("spirit"))
    held = built(folder, database, "candil", site, "benchmarks.build.build", digest(sizes, *RECIPE), sizes=sizes)
    recipe, build = digest(sizes, "benchmarks/story.py", "benchmarks/forum/*.py"), "benchmarks.forum.build.build"
    return held, built(folder, database, "spirit", forum, build, recipe, size=sizes[1], texts=held["texts"])


@contextmanager
def running(folder: Path, database: Database, sizes: list[int]) -> Iterator[Running]:
    held, topic = originals(folder, database, sizes)
    forum = spirit(folder, database.url("spirit"))
    with ExitStack() as stack:
        database.create("copy", like="candil")
        stack.callback(database.drop, "copy")
        site = candil(folder, database.url("copy"))
        floor = candil(folder, database.url("copy"), "benchmarks.floor.settings")
        site.run("candil", "prepare", "--no-backup")
        cookies, bare = (one.call("benchmarks.build.sign_in", names=held["users"]) for one in (site, floor))
        uncached = candil(folder, database.url("copy"), "benchmarks.uncached")
        port, master = stack.enter_context(site.serving("candil.wsgi"))
        yield Running(
            held["scenes"],
            site.call("benchmarks.battle.build", users=held["users"]),
            held["campaigns"],
            topic["url"],
            player=Browser(port, cookies[story.READER]),
            newcomer=Browser(stack.enter_context(uncached.serving("candil.wsgi"))[0], cookies[story.READER]),
            gm=Browser(port, cookies[story.GM]),
            floor=Browser(stack.enter_context(floor.serving())[0], bare[story.READER]),
            spirit=Browser(stack.enter_context(forum.serving())[0], topic["cookie"]),
            master=master,
        )
