"""Several processes, and a proxy in front, make one site."""

import http.client
import json
import shutil
import ssl
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from campaigns.ids import new_key
from tests.faults.cluster import free_port
from tests.faults.servers import Device, database_url, until
from tests.site import environment
from tests.table import Table

pytestmark = pytest.mark.faults

LOGIN = "/accounts/login/"
PASSWORD = "una frase corta"


def with_password(user):
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "s" * 22, iterations=1)
    user.save()
    return user.username


def test_two_processes_share_sessions_uploads_and_limits(serve):
    table, device = Table(), Device()
    one, other = serve(), serve()
    assert device.post(one, LOGIN, login=with_password(table.user("Ana")), password=PASSWORD).status == 302
    assert device.get(other, table.url("scene")).status == 200

    Image.new("RGB", (9, 9)).save(png := BytesIO(), "PNG")
    form = encode_multipart(BOUNDARY, {"picture": SimpleUploadedFile("mapa.png", png.getvalue())})
    uploaded = device.send(one, "POST", table.url("upload"), form, {"Content-Type": MULTIPART_CONTENT})
    assert device.get(other, json.loads(uploaded.body)["address"]).body.startswith(b"RIFF")

    assert device.post(other, "/accounts/logout/").status == 302
    assert device.get(one, table.url("scene")).status == 302

    # Five wrong passwords are the limit, and neither process has seen that many.
    luis = with_password(table.user("Luis"))
    for site in (one, other, one, other, one):
        assert device.post(site, LOGIN, login=luis, password="no es esta").status == 200
    assert "Demasiados intentos" in device.post(other, LOGIN, login=luis, password=PASSWORD).text


class SecureDevice(Device):
    def connect(self, site):
        return http.client.HTTPSConnection("localhost", site.port, context=ssl.create_default_context(cafile=site.root))

    def send(self, site, method, path, body=None, headers=None):
        return super().send(site, method, path, body, {"Origin": site.url} | (headers or {}))


@pytest.mark.sqlite
def test_signing_in_and_posting_behind_caddy(serve, tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("This test needs Caddy on PATH.")
    table, device, port = Table(), SecureDevice(), free_port()
    root = tmp_path / "caddy/pki/authorities/local/root.crt"
    public = SimpleNamespace(url=f"https://localhost:{port}", port=port, root=root)
    site = serve(CANDIL_URL=public.url, port=(inner := free_port()))

    variables = environment(site.data, CANDIL_URL=public.url, DATABASE_URL=database_url())
    check = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level=WARNING", "--settings=candil.settings"]
    subprocess.run(check, env=variables, check=True)

    # The manual's own lines, kept to this machine: no admin port, no port 80, and nothing added to the system's trust.
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    recipe = manual.split("```caddyfile\n")[1].split("```")[0]
    recipe = recipe.replace("candil.example.org", f"localhost:{port}").replace(":8000", f":{inner}")
    here = "{\nadmin off\nauto_https disable_redirects\nskip_install_trust\ndefault_bind 127.0.0.1\n}\n"
    (tmp_path / "Caddyfile").write_text(here + recipe)
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with subprocess.Popen([shutil.which("caddy"), "run"], cwd=tmp_path, env=folders) as caddy:
        try:
            until(lambda: device.is_healthy(public))
            entered = device.post(public, LOGIN, login=with_password(table.user("Ana")), password=PASSWORD)
            fields = {"text": "Por fin. [tirada 3]", "voice": table["Ana"].key, "key": new_key()}
            posted = device.post(public, table.url("reply"), **fields)
            page = device.get(public, posted.headers["Location"].partition("#")[0])
        finally:
            caddy.terminate()
    assert "Por fin." in page.text
    assert "max-age" in page.headers["Strict-Transport-Security"]
    session = next(line for line in entered.headers.get_all("Set-Cookie") if settings.SESSION_COOKIE_NAME in line)
    assert "Secure" in session
    plain = Device().get(SimpleNamespace(url=f"http://127.0.0.1:{inner}"), LOGIN)
    assert (plain.status, plain.headers["Location"]) == (301, public.url + LOGIN)
