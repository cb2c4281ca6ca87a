"""The cache of compiled templates saves work, and never changes what is printed."""

import pytest
from jinja2 import Environment

from fishbook.compiler.targets.printing import templates


@pytest.fixture
def target(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "target" / "templates").mkdir(parents=True)
    (tmp_path / "target" / "templates" / "page.j2").write_text('{{ "Ab" | case }} {{ number }}')
    return tmp_path / "target"


def printed(target, case=str.upper):
    jinja = templates(target / "templates")
    jinja.filters["case"] = case
    return jinja.get_template("page.j2").render(number=7)


def test_a_template_is_compiled_once(target, monkeypatch):
    assert printed(target) == "AB 7"
    monkeypatch.delattr(Environment, "compile")
    assert printed(target) == "AB 7"


def test_a_change_to_a_template_or_a_filter_is_seen(target):
    assert printed(target) == "AB 7"
    (target / "filters.py").write_text("case = str.lower")
    assert printed(target, str.lower) == "ab 7"
    (target / "templates" / "page.j2").write_text("{{ number }}!")
    assert printed(target) == "7!"


@pytest.mark.parametrize("damage", [lambda it: it[:-9], lambda it: it.replace(b"AB", b"XY")])
def test_a_damaged_file_is_replaced(target, tmp_path, damage):
    printed(target)
    (kept,) = (tmp_path / "cache" / "fishbook" / "templates").iterdir()
    damaged = damage(kept.read_bytes())
    kept.write_bytes(damaged)
    assert printed(target) == "AB 7"
    assert kept.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(target, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert printed(target) == "AB 7"
