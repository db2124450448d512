"""Real `candil` processes. `python -m tests.site PATH/TO/candil` checks an installed copy."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

CANDIL = (sys.executable, "-m", "candil")


@dataclass
class RunningSite:
    url: str
    owner_link: str | None
    data: Path
    process: subprocess.Popen


def visitor():
    """A client that keeps its cookies."""
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def environment(data, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("CANDIL_", "DJANGO_", "DATABASE_", "EMAIL_"))}
    return inherited | {"CANDIL_DATA": str(data)} | variables


@contextmanager
def running(subcommand, data, *, program=CANDIL, port=0, options=(), **variables):
    """`candil serve` or `candil demo` on a free port, on SQLite unless given a DATABASE_URL."""
    env = environment(data, **variables)
    command = [*program, subcommand, "--port", str(port), *options]
    with subprocess.Popen(command, env=env, cwd=Path(data).parent, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (address := re.search(r"running at (\S+)/", said)):
                line = process.stdout.readline()
                assert line, f"candil {subcommand} stopped after saying: {said}"
                said += line
            link = re.search(r"\S+/welcome/\S+", said)
            yield RunningSite(address[1], link and link[0], Path(data), process)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


def check_styles_and_spanish(site):
    client = visitor()
    page = client.open(site.owner_link).read().decode()
    assert "Crea la cuenta de administración" in page
    styles = re.findall(r'rel="stylesheet" href="([^"]+)"', page)
    assert styles
    for path in styles:
        response = client.open(Request(site.url + path, headers={"Accept-Encoding": "gzip"}))
        assert "immutable" in response.headers["Cache-Control"]
        assert b"{" in gzip.decompress(response.read())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running("serve", Path(folder, "data"), program=sys.argv[1:]) as site:
        check_styles_and_spanish(site)
    print("The installed site has its styles and its Spanish.")
