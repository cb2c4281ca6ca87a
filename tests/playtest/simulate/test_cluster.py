"""Against a real scheduler and real workers, each a process of its own, bound to loopback."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from fishbook.playtest.bots import reserving_random
from fishbook.playtest.simulate import dask_workers as cluster

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BOTS = """
import os, pathlib, random, signal, time
from random import random as chance

calls = 0

def first(view, moves):
    return moves[0]

def fatal(view, moves):
    global calls
    calls += 1
    if calls == 300 and (victim := os.environ.get("VICTIM")):
        pathlib.Path(victim).touch()
        os._exit(1)
    return moves[0]

def dicey(view, moves):
    time.sleep(0.001)
    return random.choice(moves) if chance() < 0.5 else moves[0]

def faulty(view, moves):
    return "nothing"
"""


class LocalCluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        (folder / "remote.py").write_text(BOTS)
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        self.address = None
        while not self.address and self.scheduler.poll() is None:
            time.sleep(0.05)
            with suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]

    def start(self, *words, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *LOOPBACK],
            cwd=self.folder,
            env=os.environ | {"XDG_CACHE_HOME": str(self.folder)} | environment,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process

    def add_worker(self, **environment):
        with distributed.Client(self.address) as client:
            wanted = len(client.nthreads()) + 1
            self.start("worker", self.address, "--nthreads", "2", "--no-nanny", **environment)
            client.wait_for_workers(wanted, timeout=60)

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def working(tmp_path_factory):
    local = LocalCluster(tmp_path_factory.mktemp("cluster"))
    try:
        local.add_worker()
        yield local
    finally:
        local.close()


def test_workers_need_no_rulebook_file(working, write, figures):
    write("remote.py", BOTS)
    write("mine.rules", "game Mine extends Scopa\nkings: score 1 for each King\n")
    line = "simulate mine.rules --deals 200 --seed 4 --bots remote:first,random --rotate"
    here = figures(f"{line} --jobs 1")
    # The bot is imported after the rulebook is read, and before any worker is asked to play.
    del sys.modules["remote"]
    write("remote.py", f"{BOTS}\nos.remove('mine.rules')")
    assert figures(f"{line} --scheduler {working.address}") == here
    assert not Path("mine.rules").exists()


def test_compare_gives_the_one_machine_result(working, figures):
    line = "compare scopa scopa:capture=fewest --deals 20 --skill-deals 10 --seed 4"
    assert figures(f"{line} --scheduler {working.address}") == figures(f"{line} --jobs 1")


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_workers_build_their_own_native_library(working, figures, tmp_path, monkeypatch):
    line = "simulate scopa --backend native --deals 3000 --seed 4 --bots greedy,random"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert figures(f"{line} --scheduler {working.address}") == figures(f"{line} --jobs 1")


def test_losing_a_worker_midway_changes_nothing(working, write, figures, tmp_path):
    write("remote.py", BOTS)
    working.add_worker(VICTIM=str(tmp_path / "lost"))
    line = "simulate scopa --deals 600 --seed 5 --bots remote:fatal,random"
    there = figures(f"{line} --scheduler {working.address}")
    assert (tmp_path / "lost").exists()
    assert there == figures(f"{line} --jobs 1")


def test_a_faulty_bot_is_reported_as_at_home(working, write, run):
    write("remote.py", BOTS)
    line = "simulate scopa --seed 5 --bots remote:faulty"
    result = run(f"{line} --scheduler {working.address}")
    assert result.exit_code == 1
    assert result.stderr == run(f"{line} --jobs 1").stderr


def test_a_bot_that_the_workers_lack(working, write, run):
    write("homely.py", BOTS)
    result = run(f"simulate scopa --bots homely:first --scheduler {working.address}")
    assert result.exit_code == 1
    assert "cannot load the bot homely:first" in result.stderr


def test_a_scheduler_without_workers_and_one_that_goes_away(tmp_path, run, monkeypatch):
    local = LocalCluster(tmp_path)
    try:
        monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
        result = run(f"simulate scopa --scheduler {local.address}")
        assert result.exit_code == 1
        assert "has had no workers" in result.stderr

        monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 60)
        monkeypatch.setattr(cluster, "CONNECTING_SECONDS", 2)
        recount = cluster.Cluster.recount
        monkeypatch.setattr(cluster.Cluster, "recount", lambda c: local.close() or recount(c))
        result = run(f"simulate scopa --scheduler {local.address}")
        assert result.exit_code == 1
        assert f"lost touch with the scheduler at {local.address}" in result.stderr
    finally:
        local.close()


def test_an_unreachable_scheduler(run, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTING_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run(f"simulate scopa --scheduler {address}")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"error: cannot reach a Dask scheduler at {address}")


def threaded(workers):
    """A cluster whose workers are threads of this process, so that a test can reach into them."""
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def nearby():
    with threaded(1) as local:
        yield local.scheduler_address


def test_other_threads_of_a_worker_do_not_disturb_a_bots_random(nearby, write, figures):
    write("remote.py", BOTS)
    line = "simulate scopa --deals 12 --seed 5 --bots remote:dicey,random"
    with reserving_random(distributed.protocol.compression):  # the cluster is in this process
        here, done = figures(f"{line} --jobs 1"), threading.Event()

    def draw():
        while not done.wait(0.001):
            random.random()
            distributed.protocol.compression.byte_sample(memoryview(bytes(100)), 10, 2)

    threading.Thread(target=draw).start()
    try:
        assert figures(f"{line} --scheduler {nearby}") == here
    finally:
        done.set()


def test_an_adaptive_cluster_starts_from_no_workers(figures):
    line = "simulate scopa --deals 50 --seed 5"
    with threaded(0) as local:
        local.adapt(minimum=0, maximum=1, interval="100ms")
        assert figures(f"{line} --scheduler {local.scheduler_address}") == figures(
            f"{line} --jobs 1"
        )


@pytest.mark.parametrize(
    ("error", "is_version"),
    [
        (OSError("the disk is full"), False),
        (TimeoutError("the disk is slow"), False),
        (MemoryError("no room"), False),
        (ModuleNotFoundError("No module named 'jinja2'"), False),
        (ModuleNotFoundError("No module named 'fishbook.playtest'"), True),
    ],
)
def test_an_error_on_a_worker_is_given_with_its_cause(error, is_version, nearby, run, monkeypatch):
    def fail(series, numbers):
        raise error

    monkeypatch.setattr(cluster, "play_chunk", fail)
    result = run(f"simulate scopa --deals 1 --scheduler {nearby}")
    assert result.exit_code == 1
    assert f"could not play: {type(error).__name__}: {error}" in result.stderr
    assert ("version of Fishbook" in result.stderr) == is_version


def test_a_bot_that_kills_every_worker(tmp_path, write, run, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    local = LocalCluster(tmp_path)
    try:
        local.add_worker()
        write("deadly.py", "import os\ndef choose(view, moves): os._exit(1)")
        result = run(f"simulate scopa --deals 1 --bots deadly:choose --scheduler {local.address}")
    finally:
        local.close()
    assert result.exit_code == 1
    assert "a bot crashed it" in result.stderr
    assert "version" not in result.stderr
