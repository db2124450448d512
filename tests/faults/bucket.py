"""A throwaway S3 server on this machine: SeaweedFS, whose program is `weed`."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.faults.cluster import free_port
from tests.faults.servers import until

KEY, SECRET = "made-up-key", "made/up+secret"
# So that boto consults neither this machine's files nor its network.
ISOLATED = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "no_proxy": "*",
}


def _port_pair():
    """Each part of SeaweedFS also listens 10,000 above its port."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", (port := free_port()) - 10_000)):
            return port - 10_000


class Server:
    def __init__(self, folder):
        self.folder, self.ports = folder, {part: _port_pair() for part in ("master", "volume", "filer", "s3")}
        self.address = f"127.0.0.1:{self.ports['s3']}"
        self.s3 = boto3.Session(KEY, SECRET).resource(
            "s3", "us-east-1", endpoint_url=f"http://{self.address}", config=Config(retries={"total_max_attempts": 1})
        )
        keys = [{"accessKey": KEY, "secretKey": SECRET}]
        identity = {"name": "candil", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))

    def url(self, bucket, secret=SECRET):
        return f"http://{KEY}:{secret}@{self.address}/{bucket}"

    def start(self):
        program = shutil.which("weed") or pytest.skip("This test needs SeaweedFS's `weed` on PATH.")
        here = "-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -s3.port.iceberg=0 -dir=."
        small = "-master.volumeSizeLimitMB=64 -volume.max=200 -volume.minFreeSpace=100MiB"
        sockets = "-filer.localSocket=filer.sock -s3.localSocket=s3.sock"
        ports = [f"-{part}.port={port}" for part, port in self.ports.items()]
        command = [program, "server", "-s3", "-s3.config=s3.json", *f"{here} {small} {sockets}".split(), *ports]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env={}, stdout=log, stderr=log)
        until(self._takes_files)

    def _takes_files(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            if "ready" not in [bucket.name for bucket in self.s3.buckets.all()]:
                self.s3.create_bucket(Bucket="ready")
            return self.s3.Bucket("ready").put_object(Key="ready", Body=b"ready")
        except (BotoCoreError, ClientError):
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in ISOLATED.items():
            patch.setenv(name, value)
        server = Server(folder)
        try:
            server.start()
            yield server
        finally:
            if hasattr(server, "process"):
                server.stop()
