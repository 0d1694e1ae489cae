"""Things that go wrong under a running game. Each lasts for a `with` block."""

import contextlib
import os
import resource
import shlex
import shutil
import sqlite3
import subprocess
import threading
import urllib.error
import urllib.request
from pathlib import Path

from tests.e2e.fixtures import POSTGRES
from tests.e2e.harness import PATIENCE

PG_CTL = shlex.split(os.environ.get("SAYSO_TEST_PG_CTL", ""))
"""The command, up to its `start` or `stop`, for a cluster that nothing else is using."""
SMALL_DISK = os.environ.get("SAYSO_TEST_SMALL_DISK", "")
"""A filesystem that holds the tests' folders, and that they may fill."""
_SMALL = 500_000_000


def fetch(url):
    """A page's status and text."""
    try:
        page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        page = error
    with page:
        return page.status, page.read().decode()


def health(server):
    return fetch(f"http://127.0.0.1:{server.port + 1}/health")


def database(server):
    """A connection from outside the game."""
    if POSTGRES:
        import psycopg

        return contextlib.closing(psycopg.connect(server.env["SAYSO_DATABASE_URL"]))
    return contextlib.closing(sqlite3.connect(server.data / "sayso.sqlite3", timeout=PATIENCE))


@contextlib.contextmanager
def locked(server):
    with database(server) as other:
        if POSTGRES:
            tables = other.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
            other.execute(f"LOCK {', '.join(name for (name,) in tables)} IN EXCLUSIVE MODE")
        else:
            other.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def _kept_full(server):
    """Fill the small disk, and go on taking whatever room is freed, as a restart frees some."""
    assert shutil.disk_usage(SMALL_DISK).total <= _SMALL, "That disk is too large to fill."
    assert os.stat(SMALL_DISK).st_dev == server.data.stat().st_dev, "The game is on another disk."
    ballast, is_over = Path(SMALL_DISK, "ballast"), threading.Event()

    def fill():
        with ballast.open("ab", buffering=0) as file, contextlib.suppress(OSError):
            while True:
                file.write(bytes(1 << 16))

    def top_up():
        while not is_over.wait(0.01):
            fill()

    with database(server) as other:  # or the game would write for a while in the log's spare room
        while other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass  # the game was making a checkpoint of its own
    filling = threading.Thread(target=top_up)
    filling.start()
    try:
        fill()
        yield
    finally:
        is_over.set()
        filling.join()
        ballast.unlink()


@contextlib.contextmanager
def full_disk(server):
    """Fill the small disk. With none, forbid the Server, and those started after it, to write to any file."""
    if SMALL_DISK:
        with _kept_full(server):
            yield
        return

    def limit(size):
        children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        for pid in map(int, children.read_text().split()):
            with contextlib.suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(64)  # room for a process id
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


@contextlib.contextmanager
def postgres_stopped(server):
    """Stop the cluster with no warning. If other tests share it, shut the game out of its database instead."""
    if PG_CTL:
        subprocess.run([*PG_CTL, "stop", "-m", "immediate"], check=True, stdout=subprocess.DEVNULL, cwd="/")
        try:
            yield
        finally:
            subprocess.run([*PG_CTL, "start"], check=True, stdout=subprocess.DEVNULL, cwd="/")
        return
    import psycopg

    name = server.env["SAYSO_DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(POSTGRES, autocommit=True) as other:
        other.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        other.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        try:
            yield
        finally:
            other.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
