"""The rules of the layout that import-linter, set up in pyproject.toml, does not hold."""

import ast
import re
from pathlib import Path

import pytest

from fishbook.dsl.load import bundled_names

ROOT = Path(__file__).parent.parent
PACKAGES = ["api", "compiler", "dsl", "harness", "playtest"]


def texts(folder):
    paths = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".lark", ".j2")]
    assert paths
    return {path: path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["grammar", "dsl", "compiler"])
def test_no_game_is_named(folder):
    names = "|".join(name.replace("-", ".") for name in bundled_names())
    found = {
        name: re.findall(rf"\b(?:{names})\b", text, re.I) for name, text in texts(folder).items()
    }
    assert {name: games for name, games in found.items() if games} == {}


def offered(init):
    """The names in a folder's `__all__`, or None if it has none."""
    for node in ast.parse(init.read_text(encoding="utf-8")).body:
        if ast.unparse(node).startswith("__all__"):
            return ast.literal_eval(node.value)
    return None


def dotted(folder):
    return ".".join(["fishbook", *folder.relative_to(ROOT).parts]).replace(".api", "", 1)


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


@pytest.mark.slow
def test_code_outside_a_folder_uses_only_what_the_folder_offers():
    inits = [init for each in PACKAGES for init in (ROOT / each).glob("*/**/__init__.py")]
    offers = {init.parent: names for init in inits if (names := offered(init)) is not None}
    assert ROOT / "dsl" / "syntax" in offers
    insides = {folder: f"{dotted(folder)}." for folder in offers}
    trespasses = [
        f"{file.relative_to(ROOT)} imports {name}"
        for each in PACKAGES
        for file in (ROOT / each).rglob("*.py")
        for name in imported_names(file)
        for folder, inside in insides.items()
        if name.startswith(inside) and folder not in file.parents
        if name.removeprefix(inside).partition(".")[0] not in offers[folder]
    ]
    assert trespasses == []
