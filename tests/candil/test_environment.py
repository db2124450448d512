"""Settings as owners really write them."""

import json
import os
import re
import subprocess
import sys
import traceback
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from candil import environment
from tests import site

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/hosting.md").read_text()
DOCUMENTED = set(re.findall(r"^\| `([A-Z]+_[A-Z_]+)` \|", MANUAL, re.MULTILINE))


def show(*names):
    program = f"import json; from candil import settings as s; print(json.dumps([getattr(s, n) for n in {names}]))"
    return [sys.executable, "-c", program]


def loaded(folder, *names, **variables):
    return json.loads(subprocess.check_output(show(*names), env=site.environment(folder, **variables), cwd=ROOT))


@pytest.mark.parametrize("password", ["a/b", "a#b", "12?b", "a@b/c:d", "[a] $b+c", "100%", "contraseña", "123/"])
def test_a_password_is_taken_as_it_was_pasted(password, tmp_path):
    mail = environment.mail(f"smtp+tls://ana@example.org:{password}@smtp.example.org:2525")
    assert [mail[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")] == [
        *("ana@example.org", password, "smtp.example.org", 2525)
    ]
    database = environment.database(f"postgres://ana:{password}@db:5433/candil?application_name=a@b", tmp_path)
    assert [database[name] for name in ("PASSWORD", "HOST", "PORT", "NAME")] == [password, "db", 5433, "candil"]


def test_an_escaped_login_means_what_it_did_and_the_port_may_be_left_out():
    mail = environment.mail("smtp+tls://ana%40example.org:a%2Fb@smtp.example.org")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"], mail["EMAIL_PORT"]) == ("ana@example.org", "a/b", 587)


@pytest.mark.parametrize(
    "rest", ["://ana:hunter2", "://ana:hunter2/x", "://ana:hunter2@host:port/x", "x://a:hunter2@b"]
)
def test_a_mistyped_address_is_refused_without_showing_its_password(rest, tmp_path):
    for read in (lambda: environment.mail("smtp" + rest), lambda: environment.database("postgres" + rest, tmp_path)):
        with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
            read()
        assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Cañada.example.org/", "https://xn--caada-pta.example.org"),
        ("https://xn--caada-pta.example.org:443", "https://xn--caada-pta.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_address_is_the_one_that_browsers_send(typed, origin):
    assert environment.public_origin(typed) == origin


@pytest.mark.parametrize("name", ["URL", "TIME_ZONE", "PROXIES", "LOG_LEVEL", "RATE_LIMITS", "BACKUPS", "HOSTS"])
def test_a_wrong_setting_is_named_in_one_line(name, tmp_path):
    variables = site.environment(tmp_path, **{f"CANDIL_{name}": "x" * 70})
    said = subprocess.run([*site.CANDIL, "prepare"], env=variables, capture_output=True, text=True).stderr
    assert re.fullmatch(f"candil: CANDIL_{name} must .*\n", said)


def test_a_key_with_a_dollar_and_an_accented_name_are_used(tmp_path):
    variables = {"CANDIL_SECRET_KEY": "$HOME", "CANDIL_URL": "https://cañada.es:8443", "CANDIL_HOSTS": "Añil.es, .b.es"}
    key, hosts = loaded(tmp_path, "SECRET_KEY", "ALLOWED_HOSTS", **variables)
    assert (key, hosts[3:]) == ("$HOME", ["xn--ail-7ma.es", ".b.es", "xn--caada-pta.es"])


def test_docker_passes_on_every_setting_and_an_empty_one_is_not_set(tmp_path):
    passed = re.findall(r"^ +(\w+): \$\{\1:-\}$", (ROOT / "docker-compose.yml").read_text(), re.MULTILINE)
    assert DOCUMENTED - set(passed) == {"CANDIL_DATA", "DATABASE_URL"}
    names = ("SECRET_KEY", "ALLOWED_HOSTS", "PROXIES", "RATE_LIMITS", "DAILY_BACKUPS", "LOGGING", "TIME_ZONE")
    assert loaded(tmp_path, *names, **dict.fromkeys(passed, "")) == loaded(tmp_path, *names)


def test_the_manuals_mail_settings_work_in_its_own_wrapper(tmp_path):
    wrapper = MANUAL.split("cat > /usr/local/bin/candil <<'END'\n")[1].split("END\n")[0]
    mail = MANUAL.split("## Mail")[1].split("```sh\n")[1].split("```")[0].replace(":password@", ":$a/b#c&d@")
    script = re.sub("exec setpriv .*/candil ", mail + "exec ", wrapper).replace("/var/lib/candil", str(tmp_path))
    command = ["sh", "-ec", script, "candil", *show("EMAIL_HOST_PASSWORD", "DEFAULT_FROM_EMAIL")]
    shown = subprocess.check_output(command, env=site.environment(tmp_path, PYTHONPATH=str(ROOT)))
    assert json.loads(shown) == ["$a/b#c&d", "Candil <candil@example.org>"]


def test_data_in_a_folder_that_others_can_read_becomes_private(tmp_path):
    own = [tmp_path / name for name in ("candil.sqlite3", "candil.sqlite3-wal", "candil.log", "uploads", "backups")]
    for path in [*own, tmp_path / "unrelated.txt"]:
        path.touch() if path.suffix else path.mkdir()
        os.chmod(path, 0o755)
    loaded(tmp_path, "DEBUG")
    assert [path.stat().st_mode & 0o777 for path in own] == [0o700] * len(own)
    assert (tmp_path / "unrelated.txt").stat().st_mode & 0o777 == 0o755
