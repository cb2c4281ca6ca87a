"""Trees to one game's rules: `extends`, readings, names and terms are settled here."""

from fishbook.dsl.resolve.background import folded, read_background
from fishbook.dsl.resolve.citations import Citation, Lines, read_citation, read_lines
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.estimates import Bounds, Estimates
from fishbook.dsl.resolve.game import ResolvedGame
from fishbook.dsl.resolve.in_force import Layers, listed_names
from fishbook.dsl.resolve.read_examples import read_example
from fishbook.dsl.resolve.read_pack import DeclaredPack, in_words
from fishbook.dsl.resolve.read_parts import Phrasing
from fishbook.dsl.resolve.rewording import with_earlier_wording, with_fitting_wording
from fishbook.dsl.resolve.sources import (
    BUNDLED,
    PRELUDE,
    Source,
    bundled_names,
    bundled_path,
    is_bundled,
    is_path,
    lineage,
    locate,
    portable_texts,
    read_text,
)
from fishbook.dsl.resolve.summaries import Summary, read_summaries, summary_parts
from fishbook.dsl.resolve.wordings import Wordings

__all__ = [
    "BUNDLED",
    "PRELUDE",
    "Bounds",
    "Citation",
    "DeclaredPack",
    "Entry",
    "Estimates",
    "Layers",
    "Lines",
    "Phrasing",
    "ResolvedGame",
    "Source",
    "Summary",
    "Wordings",
    "bundled_names",
    "bundled_path",
    "folded",
    "in_words",
    "is_bundled",
    "is_path",
    "lineage",
    "listed_names",
    "locate",
    "portable_texts",
    "read_background",
    "read_citation",
    "read_example",
    "read_lines",
    "read_summaries",
    "read_text",
    "summary_parts",
    "with_earlier_wording",
    "with_fitting_wording",
]
