"""Runs what the README and the docs show, each page from the top in an empty folder.

A `rules` block must verify. A `python` block must run. In a `console` block, each `$ fishbook` line
is run, and must print what follows it, where `...` stands for anything; with nothing following, it
must succeed. A comment on the line before a block changes this: `<!-- file: NAME -->` also saves
the block, `<!-- faulty file: NAME -->` only saves it, and `<!-- not run: WHY -->` skips it.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- ([a-z ]+): (.*?) -->\n+)?```(\w*)\n((?s:.*?))^```$", re.M)
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def run_command(line, shown):
    result = CliRunner().invoke(main, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    if shown.strip():
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
        assert re.fullmatch(pattern, " ".join(result.output.split())), f"$ {line}\n{result.output}"
    else:
        assert result.exit_code == 0, f"$ {line}\n{result.output}"


def run_python(code):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    if re.search("(ModuleNotFoundError|MissingExtra).*(pettingzoo|spiel)", result.stderr):
        return  # an optional extra
    assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.sampled
@pytest.mark.slow
@each_page
def test_the_snippets_run(page, sampling, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for mark, name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert mark in ("", "file", "faulty file", "not run")
        if mark.endswith("file"):
            Path(name).write_text(text, encoding="utf-8")
        if mark in ("faulty file", "not run"):
            continue
        if language == "rules":
            path = Path(name or "snippet.rules")
            path.write_text(text, encoding="utf-8")
            run_command(f"fishbook verify --effort {0 if sampling else 1} {path}", "")
        elif language == "python":
            run_python(text)
        elif language == "console":
            for step in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.M)[1:]:
                line, _, shown = step.partition("\n")
                if line.startswith("fishbook "):
                    run_command(line, shown)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_is_listed():
    for page in PAGES[1:]:
        index = PAGES[0] if page.parent.name == "docs" else page.parent.with_suffix(".md")
        assert f"{page.parent.name}/{page.name}" in index.read_text(encoding="utf-8")
