"""Finding the compiler, and the cache of what it has built."""

import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook.compiler.targets.c import BuildError, compiler, load_library
from fishbook.compiler.targets.c import build as c_build
from fishbook.compiler.targets.c.source import comment, quoted

EXPORT = '__attribute__((visibility("default")))'


def giving(number):
    return f"{EXPORT} int answer(void) {{ return {number}; }}\n"


@pytest.fixture
def folder(c_compiler, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "fishbook" / "native"


@pytest.fixture
def builds(folder, tmp_path, monkeypatch):
    """Counts the runs of a compiler named in CC."""
    log, wrapper = tmp_path / "log", tmp_path / "my cc"
    log.touch()
    wrapper.write_text(f'#!/bin/sh\necho >> "{log}"\nexec {shlex.join(compiler())} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("CC", shlex.quote(str(wrapper)))
    return lambda: len(log.read_text())


def test_a_library_is_built_once_for_each_content(builds):
    assert load_library(giving(1)).answer() == 1
    once = builds()
    assert load_library(giving(1)).answer() == 1
    assert builds() == once > 0
    assert load_library(giving(2)).answer() == 2


def test_builds_may_run_at_once(folder):
    with ThreadPoolExecutor(4) as pool:
        assert [each.answer() for each in pool.map(load_library, [giving(3)] * 4)] == [3] * 4
    assert {path.suffix for path in folder.iterdir()} == {".so"}


def test_a_truncated_library_is_built_again(folder, tmp_path, monkeypatch):
    load_library(giving(4))
    (whole,) = folder.iterdir()
    damaged = tmp_path / "elsewhere" / whole.relative_to(tmp_path)
    damaged.parent.mkdir(parents=True)
    damaged.write_bytes(whole.read_bytes()[:2000])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "elsewhere"))
    assert load_library(giving(4)).answer() == 4


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.parent.write_text("a file in the way")
    assert load_library(giving(5)).answer() == 5


def test_the_cache_does_not_grow_for_ever(folder, monkeypatch):
    monkeypatch.setattr(c_build, "LIBRARIES_KEPT", 2)
    for number in range(3):
        load_library(giving(number))
    assert len(list(folder.iterdir())) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_during_a_build_ends_the_process_and_leaves_nothing(name, folder, tmp_path):
    wrapper = tmp_path / "cc"
    wrapper.write_text(f'#!/bin/sh\ntouch "$TMPDIR/half"\nkill -{name[3:]} $PPID\nexec sleep 20\n')
    wrapper.chmod(0o755)
    script = f"""if True:
        import signal, {c_build.__name__} as c_build
        signal.signal(signal.{name}, signal.SIG_DFL)
        c_build.load_library("")
    """
    environment = os.environ | {"CC": shlex.quote(str(wrapper)), "TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, check=False)
    assert done.returncode == -getattr(signal, name)
    assert not list(folder.iterdir())
    assert not (tmp_path / "half").exists()


def test_abandoned_builds_are_swept_and_those_under_way_are_not(folder):
    handler = signal.getsignal(signal.SIGTERM)
    load_library(giving(6))
    assert signal.getsignal(signal.SIGTERM) == handler
    for name, age in ("tmp_killed", 86_400), ("tmp_busy", 60):
        (folder / name).mkdir()
        (folder / name / "game.c").touch()
        os.utime(folder / name, (time.time() - age,) * 2)
    load_library(giving(6))
    assert [path.name for path in folder.iterdir() if path.is_dir()] == ["tmp_busy"]


def test_a_failed_build_says_what_the_compiler_said(folder):
    with pytest.raises(BuildError, match=r"(?s)could not build.*no good"):
        load_library("#error no good\n")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("text", ['"); exit(1); /*', "ends in \\", "??/", "*/\n#error\r", "♦7 %n"])
def test_any_text_comes_back_from_c_unchanged(folder, text):
    source = f"{comment(text)}\n{EXPORT} const char *text(void) {{ return {quoted(text)}; }}\n"
    function = load_library(source).text
    function.restype = c_build.ctypes.c_char_p
    assert function().decode() == text


@pytest.mark.slow
@pytest.mark.parametrize(("named", "words"), [("", "install gcc or clang"), ("nocc", "CC=nocc")])
def test_without_a_compiler_only_native_is_refused(tmp_path, named, words):
    environment = {"PATH": os.fspath(tmp_path), "CC": named}

    def simulate(backend):
        line = f"simulate basra --deals 3 --jobs 1 --backend {backend}"
        return CliRunner().invoke(main, line.split(), env=environment, catch_exceptions=False)

    assert simulate("python").exit_code == 0
    refused = simulate("native")
    assert refused.exit_code != 0
    assert "needs a C compiler" in refused.stderr
    assert words in refused.stderr
