"""The bundled games at a glance.

Checking them all takes seconds, so the answers are kept in `rulebooks/catalogue.json`, which
`pytest --update-snapshots` writes. An entry is used only while its rulebooks are unchanged.
"""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.resolve import BUNDLED, bundled_path, folded

STORED = BUNDLED / "catalogue.json"
FIRST_SHELF = "Parlett's page"


@dataclass(frozen=True)
class Listing:
    """`shelf` is what it is listed under: its family, unless it is from the first folder."""

    name: str
    title: str
    other_names: list[str]
    family: str
    shelf: str
    countries: list[str]
    attested: str
    evidence: str
    players: list[int]
    extends: list[str]
    readings: dict[str, list[str]]
    leaves_out: list[str]

    @property
    def path(self) -> Path:
        return _path(self.name)

    def fits(self, words: Iterable[str]) -> bool:
        """Whether each word is in one of its names, its family or its countries."""
        facts = [self.name, self.title, *self.other_names, self.family, *self.countries]
        return all(any(folded(word) in folded(fact) for fact in facts) for word in words)


def catalogue() -> list[Listing]:
    """Shelf by shelf, in the order of the folders."""
    stored = {}
    with suppress(OSError, ValueError):
        stored = json.loads(STORED.read_text(encoding="utf-8"))
    games = []
    for name in bundled_names():
        stamp, entry = stored.get(name, (None, None))
        is_fresh = entry and stamp == _stamp([name, *entry["extends"]])
        games.append(Listing(**entry) if is_fresh else listing(name))
    shelves = [game.shelf for game in sorted(games, key=lambda game: game.path.parent)]
    return sorted(games, key=lambda game: shelves.index(game.shelf))


def listing(name: str) -> Listing:
    rulebook = load_rulebook(name)
    about = rulebook.background
    return Listing(
        name=name,
        title=rulebook.title,
        other_names=list(about.other_names),
        family=about.family,
        shelf=FIRST_SHELF if _path(name).parent.name.startswith("1-") else about.family,
        countries=list(about.countries),
        attested=about.attested,
        evidence=about.evidence,
        players=list(rulebook.players),
        extends=[parent for parent, _ in rulebook.ancestors],
        readings={reading: list(choices) for reading, choices in rulebook.advertised.items()},
        leaves_out=list(rulebook.omissions),
    )


def stored_text() -> str:
    """What `STORED` should hold: a line for each game."""
    lines = [
        f'"{game.name}": {json.dumps([_stamp([game.name, *game.extends]), asdict(game)])}'
        for game in map(listing, bundled_names())
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _path(name: str) -> Path:
    return Path(bundled_path(name) or BUNDLED / name)


def _stamp(names: list[str]) -> int:
    """Of all but their examples, which change nothing that is listed."""
    texts = (path.read_text(encoding="utf-8") for path in map(_path, names) if path.exists())
    blocks = (block for text in texts for block in text.split("\n\n"))
    kept = (block.strip() for block in blocks if not block.startswith("example "))
    return zlib.crc32("".join(kept).encode())
