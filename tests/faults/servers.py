"""Real server processes on the test's own database and data folder, and clients that speak HTTP to them."""

import http.client
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import quote, urlencode, urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.site import CANDIL, environment, running

TOKEN = "t" * 32
# What a client sees when its server dies.
DROPPED = (OSError, http.client.HTTPException)


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(name)}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()


def serving(**variables):
    return running("serve", settings.DATA_DIR, **{"DATABASE_URL": database_url()} | variables)


def candil(*arguments, data=None, **variables):
    variables = environment(data or settings.DATA_DIR, **{"DATABASE_URL": database_url()} | variables)
    return subprocess.run([*CANDIL, *map(str, arguments)], env=variables, capture_output=True, text=True, timeout=300)


def borrow_static_files(data, lender=settings.DATA_DIR):
    """Compressing them again for each data folder would take most of these tests' time."""
    if (stamp := lender / "static.sha256").exists():
        shutil.copytree(lender / "static", data / "static", dirs_exist_ok=True)
        shutil.copy(stamp, data)


def until(condition, patience=120):
    """The patience is only there so that a failure ends."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Device:
    """One browser, which may be sent to any of the site's processes. It follows no redirect."""

    def __init__(self, user=None, csrf_cookie=None):
        self.csrf_cookie = csrf_cookie or settings.CSRF_COOKIE_NAME
        self.cookies = {self.csrf_cookie: TOKEN}
        if user:
            client = Client()
            client.force_login(user)
            self.cookies[settings.SESSION_COOKIE_NAME] = client.cookies[settings.SESSION_COOKIE_NAME].value

    def get(self, site, path):
        return self.send(site, "GET", path)

    def post(self, site, path, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send(site, "POST", path, urlencode(fields, doseq=True), form)

    def upload(self, site, path, **fields):
        return self.send(site, "POST", path, encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT})

    def send(self, site, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "X-CSRFToken": self.cookies[self.csrf_cookie]} | (headers or {})
        line = self.connect(site)
        try:
            line.request(method, path, body, headers)
            response = line.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            line.close()
        for header in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        return answer

    def connect(self, site):
        return http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=600)

    def is_healthy(self, site):
        try:
            return self.get(site, "/health").status == 200
        except DROPPED:
            return False
