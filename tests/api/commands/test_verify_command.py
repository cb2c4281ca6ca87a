"""`fishbook verify` as a user meets it: its output, its seed, Ctrl-C and --watch."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from little import fishbook, save

EXAMPLE = "example one\n  hands 2C / 3C\n  2C is legal\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a terminal")


@pytest.mark.slow
def test_json_is_one_value_and_a_seed_repeats(tmp_path):
    path = save(tmp_path, EXAMPLE + "odd: law the sum by side of the closing score is 7\n")
    first, again = (fishbook("verify", path, "--json", "--seed", "5") for _ in range(2))
    assert (first.exit_code, first.stdout) == (1, again.stdout)
    answer = json.loads(first.stdout)
    (result,) = answer["results"]
    assert (answer["ok"], result["examples"], result["failed"]) == (False, 1, 0)
    assert [fault["code"] for fault in result["faults"]] == ["broken-law"]


@pytest.mark.slow
def test_a_faulty_rulebook_does_not_stop_the_rest(tmp_path):
    faulty = save(tmp_path, "a card fishes\n", "faulty.rules")
    result = fishbook("verify", faulty, save(tmp_path, EXAMPLE), "--effort", "0")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{faulty}:10:")
    assert result.stdout.endswith("little.rules: ok, 1 example\n1 of 2 failed.\n")


@pytest.mark.parametrize(
    "arguments", [["--reading", "a=b"], ["scopa", "--watch", "--json"], ["--effort", "-1"]]
)
def test_wrong_usage(arguments):
    assert fishbook("verify", *arguments).exit_code == 2


@contextmanager
def running(*arguments, stderr=subprocess.PIPE):
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{start}; from fishbook._cli import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "verify", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80"},
    ) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@pytest.mark.slow
@posix_only
def test_a_long_run_shows_progress_and_stops_at_ctrl_c_with_what_it_found(tmp_path):
    path = save(tmp_path, "example wrong\n  hands 2C / 3C\n  2C is illegal\n")
    screen, terminal = os.openpty()
    with running(path, "--effort", "100000", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"0%" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"in this position" not in shown:
            shown += os.read(screen, 4096)
        assert "stopped, 1 failing of 1 example" in process.stdout.read()
        assert process.wait() == 130
    os.close(screen)


@pytest.mark.slow
@posix_only
def test_watch_runs_again_when_an_inherited_file_is_saved(tmp_path):
    save(tmp_path)
    child = tmp_path / "child.rules"
    child.write_text(f"game Child extends little.rules\n{EXAMPLE}")
    with running(child, "--watch", "--effort", "0") as process:
        assert ": ok" in process.stdout.readline()
        save(tmp_path, "a card fishes\n")
        assert ": FAILED" in process.stdout.readline()
        save(tmp_path, "a Two may not trail\n")
        assert "1 failing" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        assert "Traceback" not in process.stderr.read()
