"""Nodes and workers that share only PostgreSQL and a bucket: each has a data folder of its own."""

import os
import signal
import subprocess
from contextlib import ExitStack
from itertools import count

from django.conf import settings

from campaigns.ids import new_key
from tests.faults.servers import borrow_static_files, candil, database_url
from tests.site import CANDIL, environment, running


class Machines(ExitStack):
    def __init__(self, server, folder):
        super().__init__()
        self.folder, self.numbers = folder, count()
        self.bucket = server.s3.create_bucket(Bucket=f"site-{new_key().lower()}")
        self.variables = {
            "DATABASE_URL": database_url(),
            "CANDIL_STORAGE_URL": server.url(self.bucket.name) + "/candil",
            "CANDIL_SECRET_KEY": settings.SECRET_KEY,
            "CANDIL_RATE_LIMITS": "off",
            "CANDIL_BACKUPS": "off",
        }

    def disk(self):
        if not (settings.DATA_DIR / "static.sha256").exists():
            assert candil("prepare").returncode == 0
        (data := self.folder / f"machine-{next(self.numbers)}").mkdir()
        borrow_static_files(data)
        return data

    def node(self, data=None, **variables):
        options = self.variables | variables
        return self.enter_context(running("serve", data or self.disk(), options=["--no-worker"], **options))

    def worker(self, **variables):
        variables = environment(self.disk(), **self.variables | variables)
        process = subprocess.Popen([*CANDIL, "worker"], env=variables, stdout=subprocess.PIPE, process_group=0)
        self.enter_context(process)
        self.callback(process.terminate)
        assert b"running" in process.stdout.readline()
        return process

    def power_off(self, worker):
        """Its jobs' processes die with it."""
        os.killpg(worker.pid, signal.SIGKILL)
        worker.wait()

    def candil(self, *arguments, **variables):
        return candil(*arguments, data=self.disk(), **self.variables | variables)

    def stored(self, folder):
        return [one.key.removeprefix("candil/") for one in self.bucket.objects.filter(Prefix=f"candil/{folder}/")]
