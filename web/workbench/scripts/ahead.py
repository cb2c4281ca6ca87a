"""What the build works out ahead, by the same jobs that the page would run.

With no argument it prints the shelf. Otherwise each is `GAME=STEM`, and it writes `STEM.json` and
`STEM.parcel.json`, and prints the game's name.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from jobs import check, colours, parcel, starter

from fishbook.compiler.lower import lower
from fishbook.dsl.load import load_rulebook
from fishbook.dsl.resolve import folded, locate, read_text
from fishbook.dsl.tools.catalogue import catalogue

DOCS = Path(__file__).parents[3] / "docs"
SHOWCASE = {"scopa": ("7D", "KS"), "koi-koi": ("Aug-moon", "Jan-crane", "Mar-curtain")}
_RECIPE = re.compile(r"(?ms)^## ([^\n]+)\n((?:(?!^## ).)*?)^```rules\n(.*?)^```")


def _plain(markdown: str) -> str:
    unlinked = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", markdown)
    return re.sub(r"[`*\\]", "", unlinked).strip()


def _marks() -> dict[str, str]:
    """What marks each game out, without the note in italics on its sources."""
    lines = (DOCS / "games.md").read_text(encoding="utf-8").splitlines()
    rows = [re.split(r"(?<!\\)\|", line) for line in lines if line.startswith("| `")]
    return {_plain(row[1]): _plain(row[5].partition("*Attested")[0]) for row in rows}


def _recipes() -> list[dict[str, str]]:
    index = (DOCS / "recipes.md").read_text(encoding="utf-8")
    return [
        {
            "name": "-".join(re.findall("[a-z0-9]+", title.lower())),
            "topic": topic,
            "title": _plain(title),
            "about": " ".join(_plain(about.replace("`", '"')).split()),
            "text": text,
        }
        for topic, file in re.findall(r"^\| \[(.+?)\]\((recipes/.+?)\)", index, re.MULTILINE)
        for title, about, text in _RECIPE.findall((DOCS / file).read_text(encoding="utf-8"))
    ]


def shelf() -> dict[str, object]:
    marks, listed = _marks(), catalogue()
    sizes = Counter(game.family for game in listed)
    listed.sort(key=lambda g: (-sizes[g.family], g.family, g.title != g.family, folded(g.title)))
    games = [
        {**asdict(game), "about": marks.get(game.name, ""), "text": read_text(str(game.path))}
        for game in listed
    ]
    showcase = []
    for name, cards in SHOWCASE.items():
        pack = {text: dict(facts) for text, facts in lower(load_rulebook(name)).faces}
        showcase.append({"pack": pack, "cards": cards})
    return {"games": games, "recipes": _recipes(), "showcase": showcase}


def compile_ahead(name: str, stem: str) -> None:
    text = read_text(locate(name))
    found = check.run(text)
    if found["game"] is None:
        sys.exit(f"{name} cannot be read as a draft: {found['errors']}")
    painted = colours.run(text, 0, 2 * len(text))
    known = {"game": found["game"], "colours": painted, "starter": starter.run(name)}
    for ending, made in ((".parcel.json", parcel.run(text, name)), (".json", known)):
        partial = Path(f"{stem}.partial")
        partial.write_text(json.dumps(made, separators=(",", ":")), encoding="utf-8")
        partial.replace(stem + ending)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        game, _, path = argument.partition("=")
        compile_ahead(game, path)
        print(game, flush=True)
    if not sys.argv[1:]:
        print(json.dumps(shelf()))
