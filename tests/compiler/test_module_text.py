"""Generated modules as files: clean, standalone, repeatable, and safe from users' text."""

import ast
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import current_thread, main_thread

import pytest
from click.testing import CliRunner
from made_up import MADE_UP

from fishbook._cli import main
from fishbook.compiler.loading import python_source
from fishbook.compiler.lower.kernel_text import parsed
from fishbook.compiler.targets.python import module_name
from fishbook.compiler.targets.python.text import fitted
from fishbook.dsl.load import bundled_names, load_rulebook

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
LOOPS = "SIM109,SIM110"  # comparisons and loops are quicker than a new tuple or generator
WIDEST = 125  # a line with a rulebook's own long names cannot always be broken
NASTY = '"""\\ + __import__("os").abort() + {{7*7}} {0} $seat %s \\N{x} \\'


def fishbook(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def tool(*words, cwd=None, **settings):
    command = [sys.executable, *map(str, words)]
    result = subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env={**os.environ, **settings}
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.slow
@pytest.mark.sampled
def test_every_module_passes_ruff_and_mypy_and_runs_alone(sampling, tmp_path):
    games = bundled_names()[:: 11 if sampling else 1]
    assert fishbook("compile", *(games if sampling else ["--all"]), "-o", tmp_path).exit_code == 0
    names = sorted(path.stem for path in tmp_path.iterdir())
    assert names == sorted(name.replace("-", "_") for name in games)
    assert fishbook("compile", *MADE_UP.values(), "-o", tmp_path).exit_code == 0
    names = sorted(path.stem for path in tmp_path.iterdir())
    tool("-m", "ruff", "check", "--no-cache", "--isolated", tmp_path)
    ours = ["--config", PYPROJECT, "--ignore", LOOPS, "--line-length", WIDEST]
    tool("-m", "ruff", "check", "--no-cache", *ours, tmp_path)
    tool("-m", "mypy", "--strict", ".", cwd=tmp_path)
    script = f"import pickle\nfor name in {names}: pickle.dumps(__import__(name).Deal())"
    tool("-S", "-c", script, cwd=tmp_path)


@pytest.mark.slow
def test_an_app_with_bots_passes_mypy_and_its_slips_do_not(tmp_path):
    assert fishbook("compile", "koi-koi", "--bots", "-o", tmp_path).exit_code == 0
    (tmp_path / "app.py").write_text(
        "import koi_koi, koi_koi_bots\n"
        "move = koi_koi_bots.bot('greedy').choose(koi_koi.Deal())\n"
        "card = koi_koi.CARDS[move.cards[0]]\n"
        "print(card['name'].upper(), card['month'].upper())\n"
        "print(card['mouth'])  # type: ignore[typeddict-item]\n"
        "print(move.kind == 'take')  # type: ignore[comparison-overlap]\n"
    )
    tool("-m", "mypy", "--strict", ".", cwd=tmp_path)  # which objects to a needless ignore


@pytest.mark.slow
def test_the_same_rulebook_gives_the_same_bytes_anywhere(tmp_path):
    script = "from fishbook._cli import main; main()"
    for number in "12":
        (tmp_path / number).mkdir()
        rulebook = tmp_path / number / "mine.rules"
        rulebook.write_text("game Mine extends Mulle\n")
        tool("-c", script, "compile", rulebook, cwd=rulebook.parent, PYTHONHASHSEED=number)
    assert (tmp_path / "1/mine.py").read_bytes() == (tmp_path / "2/mine.py").read_bytes()


@pytest.mark.slow
def test_a_game_compiles_while_another_thread_parses(fresh_plans):
    rulebook, thresholds = load_rulebook("scopa"), gc.get_threshold()
    expected = python_source(rulebook)
    parsed.cache_clear()

    def give_way(phase, info):
        """Dask's workers watch the collector too, which lets other threads run inside a parse."""
        if sys._getframe(1).f_code is ast.parse.__code__ and current_thread() is main_thread():
            other.submit(ast.parse, "0").result()

    with ThreadPoolExecutor(1) as other:
        gc.callbacks.append(give_way)
        gc.set_threshold(5, 10**6)
        try:
            source = python_source(rulebook)
        finally:
            gc.set_threshold(*thresholds)
            gc.callbacks.remove(give_way)
    assert source == expected
    assert gc.isenabled()


def test_a_game_has_no_code_for_what_it_lacks():
    assert "_build_values" in python_source(load_rulebook("cassino"))
    assert "_build_values" not in python_source(load_rulebook("scopa"))


@pytest.mark.slow
def test_a_title_and_a_file_name_stay_text():
    text = f"game {NASTY} extends Scopa\nno kings: a King may not be played\n"
    source = python_source(load_rulebook("x\"y'\n{z}.rules", text=text))
    tree = ast.parse(source)
    assert ast.get_docstring(tree).startswith(NASTY)
    assert not any(getattr(node, "attr", "") == "abort" for node in ast.walk(tree))


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("chinese-ten", "chinese_ten"),
        ("../../etc/passwd", "etc_passwd"),
        ("..", "game"),
        ("15", "game_15"),
        ("random", "random_game"),
        ("class", "class_game"),
        ("Pişti", "pişti"),
    ],
)
def test_a_module_is_named_so_that_it_can_be_imported(name, module):
    assert module_name(name) == module


@pytest.mark.slow
def test_a_failed_compile_leaves_the_output_alone(tmp_path):
    (tmp_path / "scopa.py").write_text("old")
    (tmp_path / "bad.rules").write_text("game Bad\nplayers purple\n")
    result = fishbook("compile", "scopa", tmp_path / "bad.rules", "-o", tmp_path)
    assert result.exit_code == 1
    assert "bad.rules:2:9: error" in result.stderr
    assert (tmp_path / "scopa.py").read_text() == "old"


@pytest.mark.slow
def test_two_games_never_share_a_module(tmp_path):
    (tmp_path / "scopa.rules").write_text("game Mine extends Basra\n")
    result = fishbook("compile", "scopa", tmp_path / "scopa.rules", "-o", tmp_path / "out")
    assert (result.exit_code, "both be written" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "statement",
    [
        "if " + " and ".join(f"(first_{n} | second[{n}]) >= call(x, -y)" for n in range(9)) + ":",
        "self._points[_FOR + side] += " + " + ".join(f"f(a{n}, b if c else d)" for n in range(9)),
        "for taken in " + "some_long_name(a, b, c) if brief else " * 4 + "[0]:",
        "return not (" + " or ".join(f"name_{n} not in other_{n}" for n in range(9)) + ")",
    ],
)
def test_a_long_line_is_broken_without_changing_it(statement):
    body = " pass" if statement.endswith(":") else ""
    lines = fitted(statement, 0)
    assert max(map(len, lines.splitlines())) <= 100
    assert ast.dump(ast.parse(lines + body)) == ast.dump(ast.parse(statement + body))
