"""What every bundled rulebook owes its reader, and that docs/games.md describes them truly."""

import re
from pathlib import Path

import pytest

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.resolve import bundled_path
from fishbook.dsl.tools import catalogue

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs" / "games.md"
TABLE = re.compile(r"(^## (?:From|The family of) (.*)\n(?:[^|#\n].*\n|\n)*)(?:\|.*\n)+", re.M)
MARK = re.compile(r"^\| `([a-z-]+)` \|(?:[^|]*\|){3} ?([^|]*?)(?: Extends | \*| ?\|)", re.M)
each_game = pytest.mark.parametrize("name", bundled_names())


def own_rules(name):
    """The rules written in the game's own file, under any of its readings."""
    default = load_rulebook(name)
    others = [
        load_rulebook(name, {reading: choice})
        for reading, choices in default.readings.items()
        for choice in choices[1:]
    ]
    return {rule for each in (default, *others) for rule in each.origins if rule.game == name}


@pytest.mark.sampled
@each_game
def test_every_rule_cites_its_source_or_says_why_it_is_inferred(name):
    rules = own_rules(name)
    assert rules
    assert [rule.text for rule in rules if not rule.citation or rule.inferred == ""] == []


def test_every_game_says_where_it_is_from_and_how_well_it_is_known():
    for game in catalogue.catalogue():
        assert game.family and game.attested, game.name
        assert game.countries or game.name == "ladies-game", game.name  # its source names none
        assert game.attested == "well" or game.evidence, game.name


def test_every_name_finds_its_own_game():
    for game in catalogue.catalogue():
        for name in (game.name, game.title, *game.other_names):
            assert bundled_path(name) == str(game.path), name


@pytest.mark.parametrize(
    ("name", "game"),
    [("Pişti", "pisti"), ("PİŞTİ", "pisti"), ("Xeri", "dry-game"), ("Sweep", "seep"),
     ("koikoi", "koi-koi"), ("Eléwénjewé", "elewenjewe"), ("scopa d’assi", "asso-pigliatutto")],
)  # fmt: skip
def test_a_game_is_found_however_its_name_is_typed(name, game):
    assert load_rulebook(name).name == game


def test_another_name_hides_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sweep").write_text("game Mine extends Xeri\n")
    assert load_rulebook("sweep").ancestors[0][0] == "dry-game"


def test_a_heading_is_read_and_is_not_inherited():
    text = (
        "game Mine extends Pişti\nalso called Laugh and Cry, Ours or Mine Too\n"
        "played in Türkiye and the Netherlands\nattested thinly, by my aunt: once\n"
    )
    about = load_rulebook("mine.rules", text=text).background
    assert about.other_names == ("Laugh and Cry", "Ours", "Mine Too")
    assert about.countries == ("Türkiye", "the Netherlands")
    assert (about.family, about.attested, about.evidence) == ("", "thinly", "by my aunt: once")


@pytest.mark.parametrize(
    "line", ["attested means Kings", "attested well: score 1 for ♦K", "also called means Kings"]
)
def test_the_words_of_a_heading_can_still_be_names(line):
    rulebook = load_rulebook("mine.rules", text=f"game Mine extends Scopa\n{line}\n")
    assert any(origin.game == "mine" for origin in rulebook.origins)


def test_a_stale_entry_is_worked_out_afresh(monkeypatch, tmp_path):
    stale = catalogue.STORED.read_text("utf-8").replace('"scopa": [', '"scopa": [1')
    monkeypatch.setattr(catalogue, "STORED", tmp_path / "catalogue.json")
    catalogue.STORED.write_text(stale.replace('"title": "Scopa"', '"title": "Broom"'), "utf-8")
    assert [game.title for game in catalogue.catalogue() if game.name == "scopa"] == ["Scopa"]


def row(game, games, mark):
    parent = next((games[name] for name in game.extends if name in games), None)
    counts = game.players
    is_run = len(counts) == counts[-1] - counts[0] + 1 > 1
    readings = [
        "`" + reading + "=" + r"\|".join(choices) + "`"
        for reading, choices in game.readings.items()
        if not (parent and (set(choices) - {"none"}) & set(parent.readings.get(reading, ())))
    ]
    cells = [
        f"`{game.name}`",
        ", ".join([f"**{game.title}**", *game.other_names]),
        ", ".join(game.countries),
        f"{counts[0]}-{counts[-1]}" if is_run else " or ".join(map(str, counts)),
        mark
        + (f" Extends {parent.title}." if parent else "")
        + (f" *Attested {game.attested}, {game.evidence}.*" if game.attested != "well" else ""),
        " ".join(readings),
    ]
    return "| " + " | ".join(cells) + " |\n"


def test_the_stored_catalogue_and_the_page_follow_the_rulebooks(updating):
    """`pytest --update-snapshots` writes both. What marks a game out is written in the page."""
    stored, page = catalogue.stored_text(), PAGE.read_text(encoding="utf-8")
    if updating:
        catalogue.STORED.write_text(stored, encoding="utf-8")
    games = {game.name: game for game in catalogue.catalogue()}
    marks = dict(MARK.findall(page))

    def table(found):
        rows = [row(it, games, marks.get(n, "")) for n, it in games.items() if it.shelf == found[2]]
        head = "| Game | Names | Played in | Players | What marks it out | Readings |\n"
        return found[1] + head + "|---" * 6 + "|\n" + "".join(rows)

    due = TABLE.sub(table, page)
    if updating:
        PAGE.write_text(page := due, encoding="utf-8")
    assert catalogue.STORED.read_text(encoding="utf-8") == stored
    assert page == due
    assert [name for name in games if not marks.get(name)] == []
