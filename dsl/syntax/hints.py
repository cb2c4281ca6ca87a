"""Why a line cannot be read, and the likely fix, in a card player's words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from fishbook.dsl.diagnostics import Fault, Spot
from fishbook.dsl.english import is_misspelling, is_slip, listed, misspelt_for, nearest, quoted
from fishbook.dsl.syntax.core_words import CORE
from fishbook.dsl.syntax.parser import END, GrammarName, Node, Stuck, grammar, parse
from fishbook.dsl.syntax.statements import Document, Statement
from fishbook.dsl.syntax.tokens import (
    ARTICLES,
    PLAIN,
    Word,
    key_of,
    plain_name,
    split_words,
    stem,
    tidy_spaces,
    written_out,
)
from fishbook.dsl.syntax.topics import SIGNS, SMALL_WORDS, topic_hint, unsayable
from fishbook.dsl.syntax.vocabulary import RANKS, Vocabulary, looks_like_a_card, named_rule

OPENERS = ("game", "source", "leaves out", "no rule in", "drop", "reading", "example", "explain")
_SORTS = {
    "NUMBER": "a number", "FACE": "a card", "NAME": "a name", "SCALE": '"value"',
    "CODE": "the letters to write it with", "CALL_NAME": "a call", "SEAT_NAME": "a name",
    "WORD": "a word", "ATTRIBUTE": "a name", "TRAIT": "a name", "COPY": "a card",
}  # fmt: skip
_LISTED = 8
_LONGEST_REWRITTEN = 200
_LEFT_OUT = ("point", "exactly", "all", "only", "then", "of", "card", "and")


@dataclass(frozen=True)
class Expected:
    """How far a line could be read: the `index` of the next word, and what could stand there.

    `phrases` are keywords and names, whole or `begun` already. `terminals` may start there.
    """

    index: int
    phrases: list[str]
    terminals: set[str]
    begun: list[str]


def expected(
    words: tuple[Word, ...], vocabulary: Vocabulary, language: GrammarName, stuck: Stuck
) -> Expected:
    stems, spelling = key_of(words), grammar(language).spelling
    rests: dict[int, list[str]] = {index: [] for index in stuck.wanted}
    begun: dict[int, list[str]] = {}
    for index, terminals in sorted(stuck.wanted.items()):
        texts = [spelling[terminal] for terminal in sorted(terminals) if terminal in spelling]
        for name in vocabulary.names.values():
            is_kept = name.sort in ("counter", "seat", "list", "queue", "place")
            if ("SEAT_NAME" if name.sort == "seat" else "NAME") in terminals:
                texts += [name.text] if language == "rulebook" or is_kept else []
        for terminal, known in (
            ("SCALE", vocabulary.scales),
            ("CALL_NAME", vocabulary.calls),
            ("ATTRIBUTE", vocabulary.attributes),
        ):
            texts += [name.text for name in known.values() if terminal in terminals]
        for text in texts:
            parts = [part for part in text.split() if part not in ARTICLES]
            same = 0
            while same < len(parts) and stems[index + same :][:1] == (stem(parts[same].lower()),):
                same += 1
            if same < len(parts):
                rests.setdefault(index + same, []).append(" ".join(parts[same:]))
                if same:
                    begun.setdefault(index + same, []).append(" ".join(parts[same:]))
    index = max(rests)
    phrases = list(dict.fromkeys(rests[index]))
    return Expected(index, phrases, stuck.wanted.get(index, set()), begun.get(index, []))


def misspelt_definition(
    used: str, use: Spot, defined: str, definition: Spot | None, document: Document | None
) -> Fault | None:
    """A name that nothing uses, one letter short of a name that nothing defines, is the slip."""
    used, defined = used.lower(), defined.lower()
    if not (document and definition and definition.span.file == use.span.file == document.file):
        return None
    if len(defined) >= len(used) or not is_slip(used, defined) or document.mentions(defined) > 1:
        return None
    if not is_misspelling(defined, used):
        return None
    notes = [use.note(f"{quoted(used)} is used here")]
    return Fault("spelt-two-ways", definition, notes, defined=quoted(defined), used=quoted(used))


def _misspelt_name(
    statement: Statement, words: tuple[Word, ...], vocabulary: Vocabulary, stuck_at: int
) -> Fault | None:
    for name in [*vocabulary.names.values(), *vocabulary.scales.values()]:
        length = len(name.key)
        for start in range(max(0, stuck_at - length), stuck_at + 1) if name.spot else ():
            window = words[start : start + length]
            if window and is_slip(" ".join(key_of(window)), " ".join(name.key)):
                use = statement.at(window[0].start, window[-1].end)
                written = plain_name(statement.text[window[0].start : window[-1].end])
                for used in (written, written.removesuffix("s")):
                    if fault := misspelt_definition(
                        used, use, name.text, name.spot, vocabulary.document
                    ):
                        return fault
    return None


def stuck_fault(
    statement: Statement,
    words: tuple[Word, ...],
    vocabulary: Vocabulary,
    language: GrammarName,
    stuck: Stuck,
) -> Fault:
    if misplaced := _misplaced(statement, words, vocabulary, language):
        return misplaced
    wanted = expected(words, vocabulary, language, stuck)
    if misspelt := _misspelt_name(statement, words, vocabulary, wanted.index):
        return misspelt
    if language == "rulebook" and (found := unsayable(statement.text, vocabulary)):
        return Fault("cannot-be-said", statement.at(*found[0]), why=found[1])
    if wanted.index >= len(words):
        end = len(statement.text.rstrip())
        hint = (
            comparison_hint(statement)
            or _reworded(statement, vocabulary)
            or _next(wanted, language)
        )
        return Fault("unfinished", statement.at(end, end), hint=hint)
    word = words[wanted.index]
    spot, text = statement.at(word.start, word.end), statement.text[word.start : word.end]
    if "?" in text[:1] + text[-1:] and len(text) <= 4 and text.strip("?").isalnum():
        return Fault("lost-character", spot)
    if "\ufffd" in text:
        return Fault("lost-character", spot)
    with suppress(UnicodeError):
        if not text.isascii() and (meant := text.encode("cp1252").decode()):
            return Fault("garbled-character", spot, meant=meant)
    keys = [*vocabulary.names, *vocabulary.scales, *vocabulary.calls, *vocabulary.attributes]
    stems = {part for key in keys for part in key}
    known = word.stem in stems | grammar(language).stems
    known = known or word.number is not None or vocabulary.face(word.plain) is not None
    card_like = looks_like_a_card(word.plain) or (language == "example" and len(text) <= 2)
    if card_like and not known and "FACE" in wanted.terminals and not is_slip(word.plain, "is"):
        return Fault("unknown-card", spot, word=quoted(text), hint=_card_hint(word, vocabulary))
    code = "misplaced-word" if known else "unknown-word"
    hint = next(_advice(statement, words, vocabulary, language, wanted, known))
    near = [] if known else misspelt_for(word.plain, nearest(word.plain, _parts(vocabulary)))
    notes = [
        name.spot.note(f"{quoted(name.text)} is defined here")
        for name in [*vocabulary.names.values(), *vocabulary.scales.values()]
        if near and name.spot and near[0] in name.text.split() and near[0] in hint
        if name.spot.span.file == statement.file
    ]
    return Fault(code, spot, notes[:1], word=quoted(text), hint=hint)


def _parts(vocabulary: Vocabulary) -> list[str]:
    names = [*vocabulary.names.values(), *vocabulary.scales.values()]
    return [part for name in names for part in name.text.split()]


def _misplaced(
    statement: Statement, words: tuple[Word, ...], vocabulary: Vocabulary, language: GrammarName
) -> Fault | None:
    other: GrammarName = "rulebook" if language == "example" else "example"
    length = named_rule(words) if other == "example" and statement.label is None else 0
    if length and (words[length].plain != "scores" or len(words) == length + 2):
        length = 0
    fits = not statement.label and isinstance(
        parse(other, words, vocabulary.marks(words, length)), Node
    )
    if not fits and (
        language == "rulebook" or not re.match(r"[^:]+:.*\b(score|takes?|may)\b", statement.text)
    ):
        return None
    if language == "example":
        hint = "It looks like a rule. Start it at the margin."
        return Fault("misplaced-line", statement.whole, where="in an example", hint=hint)
    hint = 'It looks like part of an example. Indent it, under an "example" line.'
    return Fault("misplaced-line", statement.whole, where="among the rules", hint=hint)


def comparison_hint(statement: Statement) -> str:
    if statement.citation[:1].isdigit() or statement.citation[:1] == "=":
        return '">" starts a citation. To compare numbers, write "is more than" or "is at least".'
    return ""


def _reworded(statement: Statement, vocabulary: Vocabulary) -> str:
    """Advice on what the line seems to be after."""
    text = tidy_spaces(statement.text.translate(PLAIN))
    if len(text) > _LONGEST_REWRITTEN:
        return ""
    if statement.kind != "step":
        return topic_hint(text)
    words = split_words(counted := f"counter {text.removesuffix('.')}")
    fits = isinstance(parse("example", words, vocabulary.marks(words)), Node)
    return f'Did you mean "{counted}"?' if fits and "is" in key_of(words) else ""


def _card_hint(word: Word, vocabulary: Vocabulary) -> str:
    text = word.plain.upper()
    for guess in (text.replace("1", "A"), text.replace("11", "J"), text.replace("0", "10")):
        if vocabulary.face(guess):
            return f"Did you mean {guess}?"
    return ""


def _advice(
    statement: Statement,
    words: tuple[Word, ...],
    vocabulary: Vocabulary,
    language: GrammarName,
    wanted: Expected,
    known: bool,
) -> Iterator[str]:
    """Likely fixes for the word at which a line sticks, best first."""
    word, index = words[wanted.index], wanted.index
    before, after = words[:index], words[index + 1 :]
    phrases = [*wanted.phrases, *(OPENERS if index == 0 and not statement.label else ())]

    def fits(text: str) -> bool:
        mended = (*before, *split_words(text), *after)
        return isinstance(parse(language, mended, vocabulary.marks(mended, new)), Node)

    new = next((at for at, each in enumerate(before) if each.stem == "mean"), 0)
    firsts = [phrase.split()[0] for phrase in phrases]
    firsts += () if known or word.stem in _LEFT_OUT else ARTICLES
    near = [each for each in nearest(word.plain, firsts, 4) if stem(each) != word.stem]
    near = [
        each for each in near if is_slip(word.plain, each) or min(len(each), len(word.plain)) > 3
    ]
    near = misspelt_for(word.plain, near)
    for guess in near:
        if not known and fits(guess):
            yield f"Did you mean {quoted(guess)}?"
    if wanted.terminals == {"CALL_NAME"} and word.plain[0].isalpha():
        yield f'Declare it first, with a line "{word.plain} is a call".'
    if reworded := _reworded(statement, vocabulary):
        yield reworded
    for guess in near:
        if fits(guess):
            yield f"Did you mean {quoted(guess)}?"
    if word.number is not None and 1 <= word.number <= 10 and fits("Ace"):
        yield f'Ranks are spelt out: write "{list(RANKS)[word.number - 1]}".'
    if word.stem in map(stem, map(str.lower, RANKS)) and "NUMBER" in wanted.terminals:
        yield "Numbers are written in digits. Two to Ten are always ranks."
    if (other := SIGNS.get(word.plain)) and (fits(other) or other in OPENERS):
        yield f"Write {quoted(other)} here."
    if word.stem in _LEFT_OUT and fits(""):
        yield "Leave it out."
    if language == "rulebook" and index:
        if fits(f"then {word.plain}"):
            yield 'Join two effects with "then".'
        if key_of(before[-2:]) == ("for", "each") or key_of((before[-1], word)) == ("for", "each"):
            yield 'To score for cards here, write as in "score the number of Aces in the pile".'
        if {"SCORE", "DRAW"} <= wanted.terminals and known:
            yield 'An effect starts with its verb, as in "deduct 1 from the next player".'
    if statement.label and index == 0 and word.plain in OPENERS:
        yield f'A "{word.plain}" line has no name. Leave out the name and its colon.'
    if near and not known:
        yield f"Did you mean {quoted(near[0])}?"
    if index == 0 and language == "rulebook":
        yield (
            'A rule starts with its cards, as in "a Jack takes the table", or with a word such as\n'
            '"players", "deal", "when" or "score". A name needs a colon after it.'
        )
    is_a_name = not known and word.plain not in SMALL_WORDS
    if is_a_name and language == "rulebook" and wanted.terminals & {"NAME", END} == {"NAME"}:
        yield f'Define it with a line "{word.plain} means ...", or declare it as a counter.'
    yield _next(wanted, language)


@cache
def _terminals_after(text: str) -> frozenset[str]:
    words = split_words(text)
    stuck = grammar("rulebook").parse(words, Vocabulary().marks(words), finish=False)
    assert isinstance(stuck, Stuck)
    return frozenset(stuck.wanted[len(words)])


def _next(wanted: Expected, language: GrammarName) -> str:
    """What could come next, with the many words that start or lengthen a phrase left unsaid."""
    terminals, spelling = set(wanted.terminals) - {"COMMA", "NEW"}, grammar(language).spelling
    options = [quoted(written_out(text)) for text in dict.fromkeys(wanted.begun)]
    ends = END in terminals
    if language == "rulebook":
        starters = _terminals_after("law")
        others = terminals - starters - _terminals_after("law card") - _terminals_after("law 1")
        if "NAME" in terminals and "CARD" in terminals:
            if "EXCEPT" not in terminals:
                options.append("cards, a number" if "ROUND" in terminals else "cards")
                terminals -= starters
            else:
                terminals = others
        elif "PLUS" in terminals:
            terminals = others
    terminals.discard(END)
    terminals -= {"SEAT_NAME", "ATTRIBUTE", "TRAIT"} if len(terminals) > 1 else set()
    said = {_SORTS.get(t) or quoted(written_out(spelling[t])): spelling.get(t) for t in terminals}
    options += sorted(said, key=lambda each: (said[each] not in (None, *CORE), each))
    if "a number" in options and wanted.begun:  # likelier than the rest of some long keyword
        options.insert(0, options.pop(options.index("a number")))
    if len(options) > _LISTED:
        options[_LISTED - 1 :] = ["the like"]
    if ends:
        return "The line could end before it" + (
            f", or go on with {listed(options)}." if options else "."
        )
    return f"Next could come {listed(options)}." if options else ""
