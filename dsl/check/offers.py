"""Help for a refused rule: whole rules to put in its place, or else working ones like it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product

from fishbook.dsl.check.likeness import working_rules_like
from fishbook.dsl.diagnostics import Diagnostic, Fix, Note, diagnostic
from fishbook.dsl.english import is_english, is_slip, listed, nearest, quoted
from fishbook.dsl.resolve import Layers, Wordings
from fishbook.dsl.spellings import Respelling, spelling_words, words_read
from fishbook.dsl.syntax import (
    ARTICLES,
    Edit,
    Statement,
    declared,
    edited,
    grammar,
    read_document,
    stem,
    topic_hint,
    try_reading,
    words_of,
)

_HELPED = 20
"""Errors in one file. Each takes several checks of the whole rulebook."""
_TRIED = 8
"""Meanings of one sentence."""
_UNREAD = ("unknown-word", "misplaced-word", "unfinished")
_OF_WORDING = (
    *_UNREAD, "doubtful-wording", "several-rules", "meant-to-replace", "unknown-rule",
    "unknown-card", "wrong-kind", "no-context", "spelt-number", "run-together", "never-both",
    "one-or-all", "how-many", "each-or-together", "all-or-any", "out-of-reach", "idle-wild",
    "bad-groups", "misplaced-line", "wrong-moment",
)  # fmt: skip
_GRANTED = (
    ("joker", "add two Jokers"), ("top", "the piles are stacks"), ("top", "the table is a stack"),
)  # fmt: skip
_GENERAL_HINTS = ("Next could come", "The line could end", "A rule starts with")
_LEFT_OUT = 2
_LIGHT = re.compile(
    r"(?:simp|mere|actual|real|normal|usual|natural|obvious|definite|certain|direct|quick|final"
    r"|automatical|complete|total|full|free|instant|immediate|proper|clear|basical)ly"
    r"|that|which|is|its|it|as|of|to|own|them|up|so|do|does|there|be|very|whole|entire"
)
"""The only words that a fix may leave out."""


def helped(
    found: list[Diagnostic], layers: Layers, compiles: Callable[[Fix], bool]
) -> list[Diagnostic]:
    """The same diagnostics, each saying how its rule was read, and with what help there is."""
    source = layers.sources[-1]
    plain = {
        (entry.source.file, line.number): entry.statement.text
        for entry in layers.entries
        if entry.statement.original and not entry.is_implied
        for line in entry.statement.lines
    }
    own = {
        (source.file, line.number): statement
        for outer in source.document.content
        for statement in (outer.content if outer.kind == "reading" else (outer,))
        if statement.kind in ("rule", "drop") and statement.body
        for line in statement.lines
    }
    results, seen = [], set[int]()
    for each in found:
        if each.code == "dropped-word" and source in layers.wordings:
            each = _at_the_drop(each, own, layers.wordings[source], compiles)
        if each.code == "not-in-pack" and each.span.file != source.file:
            each = _at_the_pack(each, own, layers, compiles)
        where = each.span.file, each.span.line
        if where in plain:
            each = _hinted(each, f'The rule is read as "{plain[where]}".')
        statement, wordings = own.get(where), layers.wordings.get(source)
        is_due = each.code in _OF_WORDING and id(statement) not in seen and len(seen) < _HELPED
        if statement and wordings and is_due:
            seen.add(id(statement))
            each = _with_help(each, statement, wordings, layers, compiles)
        elif statement and each.code == "dropped-word":  # only under some inherited reading
            lines = [f"drop reading {name}" for name in layers.advertised]
            fixes = [edited(statement, f"add {quoted(line)}", [], above=[line]) for line in lines]
            each = replace(each, fixes=tuple(fixes))
        results.append(each)
    return results


def _at_the_drop(
    found: Diagnostic,
    own: dict[tuple[str, int], Statement],
    wordings: Wordings,
    compiles: Callable[[Fix], bool],
) -> Diagnostic:
    """`drop sweeps` drops the word, where the rule that uses it was meant."""
    for note in found.notes:
        line = own.get((note.span.file, note.span.line))
        if line and (fixes := tuple(filter(compiles, _meanings(line, wordings)))):
            use = Note(found.span, "this rule uses it", found.source)
            return replace(diagnostic("word-dropped-for-rule", line.whole, [use]), fixes=fixes)
    return found


def _at_the_pack(
    found: Diagnostic,
    own: dict[tuple[str, int], Statement],
    layers: Layers,
    compiles: Callable[[Fix], bool],
) -> Diagnostic:
    """A variant that takes a card out of the pack must drop the rule that names it."""
    lines = [own.get((note.span.file, note.span.line)) for note in found.notes]
    users = [
        entry.name
        for entry in layers.entries
        if entry.source.file == found.span.file and entry.statement.label
        if any(line.number == found.span.line for line in entry.statement.lines)
    ]
    for line, name in product(filter(None, lines), users):
        if compiles(fix := edited(line, _drop_title([name]), [], below=[f"drop {name}"])):
            use = Note(found.span, "it is named here", found.source)
            return replace(
                diagnostic("card-still-named", line.whole, [use], name=quoted(name)), fixes=(fix,)
            )
    return found


def _to_drop(fix: Fix, layers: Layers, compiles: Callable[[Fix], bool]) -> list[str]:
    """The inherited rules that cannot stand with a fix, since they name a card that it removes."""
    inherited = [e for e in layers.entries if e.source is not layers.sources[-1] and not e.reading]
    named = [e for e in inherited if any(token.kind == "FACE" for token in e.tokens)]
    names = list(dict.fromkeys(e.name for e in named if e.statement.label))
    if not names or not compiles(_dropping(fix, names)):
        return []
    for name in list(names):
        if compiles(_dropping(fix, fewer := [each for each in names if each != name])):
            names = fewer
    return names


def _drop_title(names: list[str]) -> str:
    return f"drop the rule{'s' * (len(names) > 1)} {listed(map(quoted, names), 'and')}"


def _dropping(fix: Fix, names: list[str]) -> Fix:
    drops = "".join(f"\ndrop {name}" for name in names)
    return replace(fix, title=f"{fix.title}, and {_drop_title(names)}", text=fix.text + drops)


def _hinted(found: Diagnostic, more: str) -> Diagnostic:
    return replace(found, hint=f"{found.hint}\n{more}".strip())


def _with_help(
    found: Diagnostic,
    statement: Statement,
    wordings: Wordings,
    layers: Layers,
    compiles: Callable[[Fix], bool],
) -> Diagnostic:
    def mended(fix: Fix) -> Fix:
        is_stuck = "the pack has no" in fix.text and not compiles(fix)
        names = _to_drop(fix, layers, compiles) if is_stuck else []
        return _dropping(fix, names) if names else fix

    if found.code in _UNREAD and statement.kind == "rule":
        found = _further_on(found, statement, wordings)
    settled = partial(_without_a_reading, layers.advertised)
    for source in (_meanings, _with_another_line, _respelt_words, _without_some_words, settled):
        if fixes := tuple(filter(compiles, map(mended, source(statement, wordings)))):
            hint = "" if found.code in _UNREAD and source is _meanings else found.hint
            if found.code == "doubtful-wording" and len(fixes) == 1:
                hint = hint.replace("Say which is meant.", "If this is what you mean, write it so.")
            return replace(found, hint=hint, fixes=found.fixes + fixes)
    if found.fixes or found.code not in (*_UNREAD, "doubtful-wording") or statement.kind != "rule":
        return found
    if found.hint.startswith("Did you mean"):
        return found
    like = [f"  {rule}  ({place})" for rule, place in working_rules_like(statement)]
    return (
        _hinted(found, "\n".join(["These rules work, and are like it:", *like])) if like else found
    )


def _further_on(found: Diagnostic, statement: Statement, wordings: Wordings) -> Diagnostic:
    """Plain words may stop at "you", where everyday ones go on to the word that is at fault."""
    words, text = words_of(statement, wordings.vocabulary), statement.text
    read = words_read(statement, wordings.vocabulary)
    start, end = words[read][2:] if read < len(words) else (len(text), len(text))
    spot = statement.at(start, end)
    if (spot.span.line, spot.span.column) <= (found.span.line, found.span.column) or found.notes:
        return found
    is_unknown = any(each.start == start for each in _unknown_words(statement, wordings))
    is_general = found.hint in ("", topic_hint(text)) or found.hint.startswith(_GENERAL_HINTS)
    if not (is_unknown or is_general or found.code == "unknown-word"):
        return found
    code = "unfinished" if start == end else "unknown-word" if is_unknown else "misplaced-word"
    hint = topic_hint(text) or "If it is whole, then it cannot be said this way." * (start == end)
    return diagnostic(code, spot, hint=hint, word=quoted(text[start:end]))


def _meanings(statement: Statement, wordings: Wordings) -> Iterator[Fix]:
    for meaning in islice(wordings.meanings(_as_a_rule(statement)), _TRIED):
        yield _fix(statement, _title(meaning), meaning)


def _without_a_reading(
    readings: Iterable[str], statement: Statement, wordings: Wordings
) -> Iterator[Fix]:
    """An inherited rule that is written out anew may use a word that some reading drops."""
    for meaning in islice(wordings.meanings(_as_a_rule(statement)), 1):
        for name in readings if meaning.replaces else ():
            line = f"drop reading {name}"
            yield _fix(statement, f"{_title(meaning)}, and add {quoted(line)}", meaning, [line])


def _as_a_rule(statement: Statement) -> Statement:
    """A `drop` line is tried as a sentence that starts with that word."""
    return statement if statement.kind == "rule" else replace(statement, kind="rule", offset=0)


def _title(meaning: Respelling) -> str:
    if meaning.rules[0].kind == "drop":
        title = _drop_title([name.strip() for name in meaning.rules[0].text.split(",")])
    elif meaning.hitch == "several":
        return "as several rules"
    else:
        title = meaning.replaces and f"replace the rule {quoted(meaning.replaces)}"
    return ": ".join(filter(None, (title, meaning.note))) or "in plain words"


def _fix(statement: Statement, title: str, meaning: Respelling, above: Sequence[str] = ()) -> Fix:
    first, *others = [rule.body for rule in meaning.rules]
    whole = Edit(-statement.offset, len(statement.text), first)
    return edited(statement, title, [whole], above=above, below=others)


def _changed(
    statement: Statement, wordings: Wordings, title: str, edits: list[Edit]
) -> Iterator[Fix]:
    """The writer's own words so edited, or each thing that they could still mean."""
    fix = edited(statement, title, edits)
    new = read_document(statement.file, fix.text).statements[0]
    if new.kind == "rule" and not try_reading(new, wordings.vocabulary, declared(new)):
        meanings = list(islice(wordings.meanings(new), _TRIED))
        if not meanings or meanings[0].hitch:
            for each in meanings:
                yield _fix(statement, f"{title}: {each.note}" if each.note else title, each)
            return
    yield fix


def _unknown_words(statement: Statement, wordings: Wordings) -> list[Edit]:
    """Each word that neither the language, its spellings nor the rulebook has."""
    vocabulary, words = wordings.vocabulary, words_of(statement, wordings.vocabulary)
    known = grammar("rulebook").stems | {stem(word.lower()) for word in _known_words(wordings)}
    return [
        Edit(word.start, word.end, word.plain)
        for word in words
        if word.stem not in known and word.plain.isalpha() and not vocabulary.face(word.plain)
    ]


def _known_words(wordings: Wordings) -> list[str]:
    vocabulary = wordings.vocabulary
    names = (vocabulary.names, vocabulary.scales, vocabulary.calls, vocabulary.attributes)
    own = [word for each in names for name in each.values() for word in name.text.split()]
    return [*own, *grammar("rulebook").words, *ARTICLES, *spelling_words()]


def _respelt_words(statement: Statement, wordings: Wordings) -> Iterator[Fix]:
    """With the words that are no English put right."""
    unknown = _unknown_words(statement, wordings) if statement.kind == "rule" else []
    slips = [each for each in unknown if not is_english(each.words)]
    if not 0 < len(slips) <= 3:
        return
    known = _known_words(wordings)
    known += [f"{word}s" for word in known if word.isalpha() and not word.endswith("s")]
    first, *others = [
        [
            slip._replace(words=word)
            for word in nearest(slip.words, known, 6)
            if is_slip(slip.words, word.lower())
        ]
        for slip in slips
    ]
    said = set()
    for guess in first if all(others) else ():
        edits = [guess, *(guesses[0] for guesses in others)]
        if (key := stem(guess.words.lower())) not in said:
            said.add(key)
            title = f"write {listed([quoted(edit.words) for edit in edits], 'and')}"
            yield from _changed(statement, wordings, title, edits)


def _with_another_line(statement: Statement, wordings: Wordings) -> Iterator[Fix]:
    """What the rule takes for granted."""
    words = {word.stem for word in words_of(statement, wordings.vocabulary)}
    for line in [line for word, line in _GRANTED if word in words]:
        yield edited(statement, f"add {quoted(line)}", [], above=[line])


def _without_some_words(statement: Statement, wordings: Wordings) -> Iterator[Fix]:
    """A word or two at the fault, if they weigh little. The fix says that they are gone."""
    words = words_of(statement, wordings.vocabulary) if statement.kind == "rule" else ()
    marks, stop = wordings.vocabulary.marks(words), words_read(statement, wordings.vocabulary)
    light = [
        not mark and _LIGHT.fullmatch(word.plain) for word, mark in zip(words, marks, strict=True)
    ]
    for length in range(1, _LEFT_OUT + 1):
        for start in range(max(stop - length, 0), min(stop, len(words) - length) + 1):
            if all(light[start : start + length]) and length < len(words):
                first, last = words[start].start, words[start + length - 1].end
                title = f"leave out {quoted(statement.text[first:last])}"
                gone = Edit(len(statement.text[:first].rstrip()), last + (not first), "")
                if fixes := list(_changed(statement, wordings, title, [gone]))[:2]:
                    yield from fixes
                    return
