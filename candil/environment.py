"""What the settings take from the machine: the data folder, the secret key, the database and the public address."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from candil import locks

KEY_FILE = "secret-key"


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
            # Moved into place whole, so that a crash cannot leave half a key, and by one of those that start together.
            with locks.one_at_a_time(folder):
                if path.exists():
                    os.remove(draft.name)
                else:
                    os.replace(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error.strerror}).") from error


def database(url: str, folder: Path) -> dict[str, Any]:
    if url and urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "candil.sqlite3")}
    )
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # A transaction that starts as a reader cannot wait for the write lock, so each takes it at once.
        options.update(transaction_mode="IMMEDIATE", timeout=30, init_command="PRAGMA journal_mode=WAL")
        config.update(ENGINE="candil.queued_sqlite3", CONN_MAX_AGE=None)
    else:
        # Left to itself, the pool would try ever less often, and take minutes to notice that the server is back.
        options["pool"] = {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 10}
        config["ENGINE"] = "candil.watched_postgresql"
        # A server that goes without a word is missed within a minute, and no router forgets an idle connection.
        for name, value in {"keepalives_idle": 20, "keepalives_interval": 10, "keepalives_count": 3}.items():
            options.setdefault(name, value)
        # Only `@prepared` reads bind their values on the server, so only they are prepared there.
        options.setdefault("prepare_threshold", 1)
    return config


def public_origin(url: str) -> str:
    """CANDIL_URL as a browser would send it in `Origin`, or nothing when it is not set."""
    url = url.strip().lower()
    if not url:
        return ""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise ImproperlyConfigured(f"CANDIL_URL must look like https://candil.example.org, with no path; it is {url}.")
    return f"{parts.scheme}://{parts.netloc}"


def isolate(folder: str) -> None:
    """Forget a real site's settings, and keep all data in this folder. To be called before the settings load."""
    for name in list(os.environ):
        if name.startswith("CANDIL_") or name in ("DATABASE_URL", "EMAIL_URL", "EMAIL_FROM"):
            del os.environ[name]
    os.environ["CANDIL_DATA"] = folder


def mail(url: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if urlsplit(url).scheme not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return dict(environ.Env.email_url_config(url))
