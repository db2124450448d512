"""A throwaway PostgreSQL. `python -m tests.faults.cluster COMMAND...` runs the command with DATABASE_URL set to it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = "FAULTS_CLUSTER"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _run(program, *arguments):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), key=lambda path: float(path.parts[4]))
    path = debian[-1] if debian else shutil.which(program) or sys.exit(f"These tests need PostgreSQL's {program}.")
    # PostgreSQL refuses to run as root.
    user = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
    subprocess.run([path, *map(str, arguments)], check=True, cwd="/", stdout=subprocess.DEVNULL, **user)


def crash():
    """With no checkpoint and no goodbye to its clients."""
    _run("pg_ctl", "-D", os.environ[FOLDER], "-m", "immediate", "stop")


def start():
    _run("pg_ctl", "-D", os.environ[FOLDER], "-w", "-l", Path(os.environ[FOLDER], "log"), "start")


def main(command):
    with tempfile.TemporaryDirectory(prefix="candil-cluster-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        port, os.environ[FOLDER] = free_port(), folder
        _run("initdb", "-D", folder, "-U", "candil", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        # A commit still reaches the system before it is acknowledged, which is enough while the machine stays on.
        options = (
            f"listen_addresses='127.0.0.1'\nport={port}\nunix_socket_directories=''\nfsync=off\nmax_connections=200\n"
        )
        with Path(folder, "postgresql.conf").open("a") as conf:
            conf.write(options)
        start()
        try:
            url = f"postgres://candil@127.0.0.1:{port}/postgres"
            return subprocess.run(command, env=os.environ | {"DATABASE_URL": url}).returncode
        finally:
            if Path(folder, "postmaster.pid").exists():
                crash()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
