"""Finding a rulebook's file, and those of the games it extends."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, count, dropwhile
from pathlib import Path

from fishbook import rulebooks
from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault, Faults, RulebookError, Spot
from fishbook.dsl.english import did_you_mean, is_slip, nearest, quoted
from fishbook.dsl.resolve.background import folded, read_background
from fishbook.dsl.syntax import (
    LINE_BREAK,
    Document,
    Statement,
    decode,
    read_document,
    tidy,
    tidy_spaces,
)

BUNDLED = Path(rulebooks.__file__).parent
PRELUDE = str(BUNDLED / "prelude.rules")
_COMMON = BUNDLED / "common"
_EARLIER = BUNDLED / "earlier"
_CHOICE = r"(\w[\w'-]*)\s*=\s*(\w[\w'-]*)"
_WITH = re.compile(
    rf",?\s+with\s+(?:the\s+)?(?:readings?\s+)?(?:{_CHOICE}(?:\s*,\s*|,?\s+and\s+|\s*$))+$", re.I
)
_QUOTES = "\"'“”‘’"


@dataclass(frozen=True, eq=False)
class Source:
    """One file of a game. `heading` is its `game` line, and `link` is where it names its parent.

    `choices` are the readings that it extends its parent with: name, choice and place.
    """

    file: str
    name: str
    title: str
    document: Document
    heading: Statement | None = None
    link: Spot | None = None
    choices: tuple[tuple[str, str, Spot], ...] = ()

    @property
    def is_common(self) -> bool:
        """Whether it holds `rules common to` some games, and is no game itself."""
        return bool(self.heading and self.heading.body[:5].lower() == "rules")

    @property
    def spot(self) -> Spot:
        return self.heading.whole if self.heading else Spot.start_of(self.file)

    @property
    def is_bundled(self) -> bool:
        return Path(os.path.realpath(self.file)).is_relative_to(os.path.realpath(BUNDLED))


@cache
def _bundled_files() -> dict[str, str]:
    """By name. The folder that a game is in, which is its family, is no part of its name."""
    paths = (path for path in BUNDLED.rglob("*.rules") if path.parent not in (BUNDLED, _EARLIER))
    files = {path.stem: str(path) for path in paths}
    return dict(sorted(files.items()))


def bundled_names() -> tuple[str, ...]:
    """Of the games. The files in the folder `common` can only be extended."""
    return tuple(n for n, file in _bundled_files().items() if Path(file).parent != _COMMON)


def is_bundled(file: str) -> bool:
    return Path(file).resolve().is_relative_to(BUNDLED.resolve())


def bundled_path(name: str) -> str | None:
    """The file of the bundled game with this name, title or other name."""
    return _by_file_name().get(folded(name)) or _by_heading().get(folded(name))


@cache
def _by_file_name() -> dict[str, str]:
    return {folded(name): file for name, file in _bundled_files().items()}


@cache
def _by_heading() -> dict[str, str]:
    found = {}
    for file in _bundled_files().values():
        heading = read_document(file, Path(file).read_text(encoding="utf-8").partition("\n\n")[0])
        title = _source(heading, Faults())[0].title
        for name in (title, *read_background(heading, Faults()).other_names):
            found[folded(name)] = file
    return found


def last_bundled(sources: list[Source]) -> Source:
    """The bundled game that these files are, or that a user's extend; or else the prelude."""
    return next((each for each in reversed(sources) if each.is_bundled), sources[0])


def earlier_file(game: Source, ending: str = "") -> Source | None:
    """What the folder `earlier` has for a bundled game that has been reworded."""
    file = _bundled_files().get(game.name)
    is_current = file and os.path.realpath(file) == os.path.realpath(game.file)
    return _earlier_file(game.name + ending) if is_current else None


@cache
def _earlier_file(name: str) -> Source | None:
    file = str(_EARLIER / f"{name}.rules")
    if not os.path.exists(file):
        return None
    return _source(read_document(file, read_text(file)), Faults())[0]


@cache
def added_readings() -> frozenset[tuple[str, str]]:
    """Each game and reading that a stored variant may never have been checked under."""
    lines = (_EARLIER / "added-readings.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return frozenset((row[0], reading) for row in rows for reading in row[1:])


def is_path(name: str) -> bool:
    return name.lower().endswith(".rules") or "/" in name or os.sep in name


def locate(rulebook: str | os.PathLike[str]) -> str:
    """The file that a bundled name or a path stands for. It may not exist."""
    name = os.fspath(rulebook)
    if not isinstance(rulebook, str) or is_path(name):
        return name
    if os.path.isfile(name):  # a game's other names hide no file
        return _by_file_name().get(folded(name), name)
    return bundled_path(name) or name


def read_text(
    file: str, named_at: Spot | None = None, line_break: re.Pattern[str] = LINE_BREAK
) -> str:
    """Raises `Fault`, at `named_at` if the file cannot be opened; or `RulebookError`."""
    spot = named_at or Spot.start_of(file)
    try:
        if named_at and os.path.exists(file) and not os.path.isfile(file):
            raise Fault("unreadable-file", spot, file=file, reason="it is not a plain file")
        with open(file, "rb") as opened:
            data = opened.read(limits.RULEBOOK_BYTES + 1)
    except FileNotFoundError:
        if not is_path(file):
            raise _unknown_game(file, spot, "") from None
        hint = did_you_mean(os.path.basename(file), _rulebooks_in(os.path.dirname(file)))
        if not hint and (bundled := bundled_path(Path(file).stem)):
            hint = f'For the bundled game, write just "{Path(bundled).stem}".'
        reason = "there is no such file"
        raise Fault("unreadable-file", spot, file=file, reason=reason, hint=hint) from None
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).lower()
        raise Fault("unreadable-file", spot, file=file, reason=reason) from None
    if len(data) > limits.RULEBOOK_BYTES:
        raise Fault("file-too-large", Spot.start_of(file))
    return decode(data, file, line_break)


def _rulebooks_in(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder or ".") if name.endswith(".rules"))
    except OSError:
        return []


def _unknown_game(name: str, spot: Spot, folder: str) -> Fault:
    hint = did_you_mean(f"{name}.rules", (f for f in _rulebooks_in(folder) if f[:-6] == name))
    hint = hint or did_you_mean(name, bundled_names())
    return Fault("unknown-game", spot, name=quoted(name), hint=hint)


@cache
def _prelude() -> Source:
    return Source(PRELUDE, "prelude", "the prelude", read_document(PRELUDE, read_text(PRELUDE)))


def lineage(
    file: str, text: str | None, faults: Faults, carried: Mapping[str, str] | None = None
) -> list[Source]:
    """The prelude, then each game from the oldest down to this one; or none, after a fault.

    Given `carried` texts, by file, no file is opened but those of games named as bundled.
    """
    sources: list[Source] = []
    seen: list[str] = []
    link: Spot | None = None
    with faults:
        while True:
            text = carried.get(file) if carried and text is None else text
            if text is not None and len(text.encode("utf-8", "replace")) > limits.RULEBOOK_BYTES:
                raise Fault("file-too-large", Spot.start_of(file))
            try:
                text = read_text(file, link) if text is None else tidy(text)
            except RulebookError as error:
                faults.record(error.diagnostics[0])
                break
            _refuse_formatted(file, text)
            real = file if carried else os.path.realpath(file)
            if not sources and _is_prelude(file, text):
                return [Source(file, "prelude", "the prelude", read_document(file, text))]
            if link and real in seen:
                circle = sources[seen.index(real) :]
                cycle = " extends ".join(each.title for each in [*circle, circle[0]])
                notes = [s.link.note(f"{s.title} goes on here") for s in sources[1:] if s.link]
                raise Fault("extends-cycle", sources[0].link or link, notes[:4], cycle=cycle)
            if link and len(sources) > limits.DEPTH:
                raise Fault("extends-too-deep", sources[0].link or link, limit=limits.DEPTH)
            source, parent = _source(read_document(file, text), faults)
            sources.append(source)
            seen.append(real)
            if source.link is None:
                return [_prelude(), *reversed(sources)]
            link, text = source.link, None
            if carried and file in carried and is_path(parent.replace("\\", "/")):
                file = _carried_parent(parent, file, link, carried)
            else:
                file = _parent_file(parent, source.file, link, faults)
    return []


def _carried_parent(name: str, child: str, link: Spot, carried: Mapping[str, str]) -> str:
    wanted = os.path.normpath(os.path.join(os.path.dirname(child), name.replace("\\", "/")))
    for file in carried:
        if os.path.normpath(file) == wanted:
            return file
    raise Fault("unreadable-file", link, file=name, reason="the record does not carry it")


def portable_texts(sources: list[Source]) -> tuple[tuple[str, str], ...]:
    """The files of a lineage from the first not as shipped, nearest first, as (name, text).

    The names are plain and all differ, and each `extends` is rewritten to match.
    """
    own = list(dropwhile(_is_as_shipped, sources[1:]))[::-1]
    names: list[str] = []
    for source in own:
        stem = re.sub(r"[^\w.-]+", "-", source.name).strip("-.") or "game"
        choices = chain([f"{stem}.rules"], (f"{stem}-{number}.rules" for number in count(2)))
        names.append(next(name for name in choices if name not in names))
    parents = [*names[1:], sources[-len(own) - 1].name]
    return tuple(zip(names, map(_extending, own, parents), strict=True))


def _is_as_shipped(source: Source) -> bool:
    file = _bundled_files().get(source.name)
    if file is None or os.path.realpath(file) != os.path.realpath(source.file):
        return False
    return source.document.text == tidy(read_text(file))


def _extending(source: Source, parent: str) -> str:
    """Its text, extending this parent. A bundled game that it names is left as it is named."""
    text = source.document.text
    if source.link is None:
        return text
    span, margins = source.link.span, [0, *(found.end() for found in re.finditer("\n", text))]
    start = margins[span.line - 1] + span.column - 1
    end = margins[span.end_line - 1] + span.end_column - 1
    if not (is_path(parent) or is_path(text[start:end].strip(_QUOTES).replace("\\", "/"))):
        return text
    return text[:start] + parent + text[end:]


def _is_prelude(file: str, text: str) -> bool:
    """Known by its name, so that a checkout's can be checked by a Fishbook installed elsewhere."""
    titled = any(line.lower().split()[:1] == ["game"] for line in text.splitlines())
    return os.path.basename(file) == "prelude.rules" and not titled


def _refuse_formatted(file: str, text: str) -> None:
    start = text[:200].lstrip().lower()
    kinds = {"{\\rtf": "rich text", "<!doctype": "a web page", "<html": "a web page"}
    for mark, what in {**kinds, "%pdf": "a PDF", "<?xml": "an XML file"}.items():
        if start.startswith(mark):
            raise Fault("formatted-file", Spot.start_of(file), what=what)


def _parent_file(name: str, child: str, link: Spot, faults: Faults) -> str:
    folder = os.path.dirname(child)
    path = name.replace("\\", "/")
    if is_path(path):
        joined = os.path.join(folder, path)
        short = os.path.normpath(joined)
        same = "\0" in joined or os.path.realpath(short) == os.path.realpath(joined)
        return short if same else joined
    if found := bundled_path(name):
        return found
    fault = _unknown_game(name, link, folder)
    if not (near := nearest(name, bundled_names())) or f"{name}.rules" in _rulebooks_in(folder):
        raise fault
    faults.record(fault.diagnostic)  # the likely game stands in, so that the rest is checked
    return _bundled_files()[near[0]]


def _source(document: Document, faults: Faults) -> tuple[Source, str]:
    """The file, and the name of its parent."""
    file, name = document.file, Path(document.file).stem
    first = next(document.content, None)
    heading = next(iter(document.of_kind("game")), None)
    start = 0
    word = re.match(r"(\w+)\s+", first.body) if first and first.offset == 0 else None
    if heading is None and first and word and is_slip(word[1].lower(), "game"):
        heading, start = first, word.end()
        spot, hint = first.at(0, len(word[1])), 'Did you mean "game"?'
        faults.add("unknown-word", spot, word=quoted(word[1]), hint=hint)
    if heading is None or heading is not first:
        faults.add("no-game-line", first.whole if first else Spot.start_of(file))
    if heading is None:
        return Source(file, name, name, document), ""
    text = heading.text
    words = list(re.finditer(r"\S+", text))
    joints = [word for word in words if word[0].lower() == "extends"]
    if not joints:
        joints = [word for word in words[1:-1] if is_slip(word[0].lower(), "extends")][-1:]
        for joint in joints:
            hint = 'Did you mean "extends"?'
            faults.add("unknown-word", heading.at(*joint.span()), word=quoted(joint[0]), hint=hint)
    title = tidy_spaces(text[start : joints[-1].start()] if joints else text[start:])
    if not title:
        faults.add("empty-line", heading.whole, keyword='"game"', what="the game's title")
    if not joints:
        return Source(file, name, title or name, document, heading), ""
    choices: tuple[tuple[str, str, Spot], ...] = ()
    if "=" in text[-200:] and (
        chosen := _WITH.search(text, max(joints[-1].end(), len(text) - 999))
    ):
        pairs = re.compile(_CHOICE).finditer(text, chosen.start())
        choices = tuple((m[1].lower(), m[2].lower(), heading.at(*m.span())) for m in pairs)
        text = text[: chosen.start()]
    after = text[joints[-1].end() :]
    if not (parent := tidy_spaces(after).strip(_QUOTES)):
        spot = heading.at(*joints[-1].span())
        raise Fault("empty-line", spot, keyword='"extends"', what="a game, or a file")
    link = heading.at(len(text) - len(after.lstrip()), len(text))
    return Source(file, name, title or name, document, heading, link, choices), parent
