"""What the settings take from the machine: the data folder, the secret key, the database and the public address."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit
from zoneinfo import available_timezones

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from jobs import locks

KEY_FILE = "secret-key"
LOOPBACK, DEFAULT_PORT = "127.0.0.1", 8000
# The password runs to the last `@` before the host. A database's address always goes on with a name.
MAIL_LOGIN = re.compile(r"([\w+]+://)([^:/]*):(.*)(@[^@]*)")
DATABASE_LOGIN = re.compile(r"(\w+://)([^:/]*):(.*)(@[^@/]*/.*)")
DEFAULT_PORTS = {"http": 80, "https": 443, "smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}


def text(name: str, default: str = "") -> str:
    """Empty is the same as not set, which is how Docker passes on what its `.env` leaves out."""
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: Iterable[str], default: str, hint: str = "") -> str:
    """One of the choices, in whatever case it was typed."""
    known, value = {one.lower(): one for one in choices}, text(name, default)
    if value.lower() not in known:
        raise ImproperlyConfigured(f"{name} must be {hint or 'one of ' + ', '.join(known.values())}; it is {value}.")
    return known[value.lower()]


def switch(name: str, *, default: bool) -> bool:
    on, off = ("on", "yes", "y", "true", "ok", "1"), ("off", "no", "n", "false", "0")
    return choice(name, on + off, "on" if default else "off", hint="on or off") in on


def number(name: str, default: int) -> int:
    if not (value := text(name, str(default))).isdecimal():
        raise ImproperlyConfigured(f"{name} must be a number; it is {value}.")
    return int(value)


def time_zone(name: str) -> str:
    # Listing the zones takes a while, and most commands can do without.
    return choice(name, available_timezones(), "UTC", hint="a zone such as Europe/Madrid") if text(name) else "UTC"


def use_private_umask() -> None:
    """From here on, other users of the machine cannot read what this process writes."""
    os.umask(0o077)


def make_private(folder: Path, database: dict[str, Any]) -> None:
    """Hide the existing data from other users. The folder keeps its mode, since it may hold other things."""
    own = [folder / name for name in ("uploads", "backups", KEY_FILE, "candil.log", "candil.log.1", "candil.log.2")]
    if database["ENGINE"].endswith("sqlite3"):
        own += [Path(database["NAME"] + ending) for ending in ("", "-wal", "-shm")]
    for path in own:
        # It may not exist yet, or be on a disk that has no permissions.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o7700)


def data_folder() -> Path:
    chosen = os.environ.get("CANDIL_DATA") or platformdirs.user_data_dir("candil", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). Choose another with CANDIL_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on first use and readable only by its owner."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            # The rename means that a crash cannot leave half a key. The lock lets only one process set it.
            with locks.startup_lock(folder):
                if path.exists():
                    os.remove(draft.name)
                else:
                    os.replace(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error.strerror}).") from error


def database(url: str, folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "candil.sqlite3")}
    if url:
        wrong = ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
        if url.partition("://")[0].lower() not in ("postgres", "postgresql", "sqlite"):
            raise wrong
        try:
            config = environ.Env.db_url_config(_with_login_escaped(url, DATABASE_LOGIN))
        except ValueError:
            # The parser's own words may quote the password.
            raise wrong from None
    # Each thread keeps its connection. After a restart, psycopg's pool would pause at each dead one, and time out.
    config["CONN_MAX_AGE"] = None
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # A transaction that starts as a reader cannot wait for the write lock, so each takes it at once.
        options.update(transaction_mode="IMMEDIATE", timeout=30, init_command="PRAGMA journal_mode=WAL")
    else:
        config["CONN_HEALTH_CHECKS"] = True
        options.setdefault("connect_timeout", 10)
        # A server that goes without a word is missed within a minute, and no router forgets an idle connection.
        for name, value in {"keepalives_idle": 20, "keepalives_interval": 10, "keepalives_count": 3}.items():
            options.setdefault(name, value)
    return config


def bucket(url: str) -> dict[str, str]:
    """The options for django-storages, or none. The keys are required, so that boto never searches for others."""
    if not url:
        return {}
    wrong = ImproperlyConfigured("CANDIL_STORAGE_URL must look like https://key:secret@s3.example.org/bucket.")
    try:
        parts = urlsplit(_with_login_escaped(url, DATABASE_LOGIN))
        located = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        # The parser's own words may quote the secret.
        raise wrong from None
    name, _, folder = parts.path.strip("/").partition("/")
    query = parse_qs(parts.query)
    if not (located and parts.username and parts.password and name) or set(query) - {"region"}:
        raise wrong
    if not (find_spec("storages") and find_spec("boto3")):
        raise ImproperlyConfigured(
            "CANDIL_STORAGE_URL needs Candil's extra `s3`: install it again, with [s3] after it."
        )
    if not os.environ.get("CANDIL_SECRET_KEY"):
        raise ImproperlyConfigured(
            "CANDIL_STORAGE_URL needs CANDIL_SECRET_KEY, the same on every machine. Use what is in the file "
            f"{KEY_FILE}, in the site's data folder, or 50 random characters for a new site."
        )
    return {
        "endpoint_url": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        "access_key": unquote(parts.username),
        "secret_key": unquote(parts.password),
        "bucket_name": name,
        "location": unquote(folder),
        "region_name": query.get("region", ["us-east-1"])[0],
    }


def _with_login_escaped(url: str, login: re.Pattern[str]) -> str:
    """People paste a password as it is, with its `/` or `#`. One that is escaped already stays the same."""
    if not (found := login.fullmatch(url)):
        return url
    scheme, user, password, rest = found.groups()
    return f"{scheme}{quote(user, safe='%')}:{quote(password, safe='%')}{rest}"


def _punycode(host: str) -> str:
    """Browsers send an accented name in its ASCII form."""
    return host.encode("idna").decode()


def public_origin(url: str) -> str:
    """CANDIL_URL as a browser would send it in `Origin`, or nothing when it is not set."""
    if not url:
        return ""
    wrong = ImproperlyConfigured(f"CANDIL_URL must look like https://candil.example.org, with no path; it is {url}.")
    try:
        parts = urlsplit(url.lower())
        host, port = _punycode(parts.hostname or ""), parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not host or parts.path.strip("/"):
        raise wrong
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[parts.scheme]) else f":{port}")


def hosts(names: str) -> list[str]:
    try:
        # A name that starts with a dot stands for its subdomains too.
        return [".".join(map(_punycode, name.lower().split("."))) for name in names.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(f"CANDIL_HOSTS must be host names with commas between; it is {names}.") from None


def delivery_hosts(name: str) -> list[str]:
    """Host names, each with its port if that is not 443. One that is pasted as an address is taken too."""
    value = text(name)
    found = [
        re.fullmatch(r"(?:https://)?\*?([a-z0-9.-]+)(?::443|(:\d+))?/?", one)
        for one in value.lower().replace(",", " ").split()
    ]
    if not all(found):
        raise ImproperlyConfigured(f"{name} must be host names with commas between, such as push.example.org:8443.")
    return [one[1] + (one[2] or "") for one in found if one]


def isolate(folder: str) -> None:
    """Forget a real site's settings, and keep all data in this folder. To be called before the settings load."""
    for name in list(os.environ):
        if name.startswith("CANDIL_") or name in ("DATABASE_URL", "EMAIL_URL", "EMAIL_FROM"):
            del os.environ[name]
    os.environ["CANDIL_DATA"] = folder


def mail(url: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    try:
        config = dict(environ.Env.email_url_config(_with_login_escaped(url, MAIL_LOGIN)))
    except (ValueError, ImproperlyConfigured):
        # The parser's own words may quote the password.
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587.") from None
    config["EMAIL_PORT"] = config["EMAIL_PORT"] or DEFAULT_PORTS.get(url.partition("://")[0].lower(), 25)
    return config
