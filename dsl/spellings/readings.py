"""What a rule may mean that does not read as it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.spellings.finishing import dropping, finished
from fishbook.dsl.spellings.given import NUMBERS
from fishbook.dsl.spellings.matching import phrasings, reach
from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.spellings.table import table
from fishbook.dsl.syntax import Statement, Vocabulary, declared, rule_key, words_of


class Respelling(NamedTuple):
    """A sentence as plain `rules`. It is taken if it has no `hitch`, and otherwise only offered.

    `note` tells it from the sentence's other meanings.
    """

    rules: tuple[Statement, ...]
    hitch: Literal["", "doubtful", "several", "renamed"] = ""
    note: str = ""


def respellings(
    statement: Statement, vocabulary: Vocabulary, earlier: Sequence[Earlier]
) -> Iterator[Respelling]:
    """The likeliest first. `earlier` are the rules in force where it stands."""
    if not 0 < len(words_of(statement, vocabulary)) <= limits.SPELT_WORDS:
        return
    sentence, said = Sentence(statement, vocabulary, earlier), set[object]()
    phrases = phrasings(sentence)
    phrases.sort(key=lambda phrase: (phrase.doubt, _label(phrase.pieces)[0] is None))
    for found in filter(None, (_respelling(sentence, phrase) for phrase in phrases)):
        words = tuple(rule.body for rule in found.rules)
        sense = found.rules[-1].label, found.note, found.hitch
        if said.isdisjoint((words, sense)):
            yield found
        said |= {words, sense}


def words_read(statement: Statement, vocabulary: Vocabulary) -> int:
    """How far the spellings come in a sentence that they cannot read."""
    is_short = 0 < len(words_of(statement, vocabulary)) <= limits.SPELT_WORDS
    return reach(Sentence(statement, vocabulary, ())) if is_short else 0


def spelling_words() -> list[str]:
    """Every word that some spelling has."""
    return sorted({*table().words, *NUMBERS})


def _label(pieces: Sequence[Piece]) -> tuple[str | None, Sequence[Piece]]:
    colon = next((at for at, piece in enumerate(pieces) if piece.text.endswith(":")), None)
    if colon is None:
        return None, pieces
    return " ".join(piece.text for piece in pieces[: colon + 1])[:-1], pieces[colon + 1 :]


def _respelling(sentence: Sentence, phrase: Phrase) -> Respelling | None:
    statement, vocabulary = sentence.statement, sentence.vocabulary
    names = {rule_key(r.statement.label or "") for r in sentence.earlier if r.inherited}
    note = "; ".join(dict.fromkeys(phrase.notes))
    if phrase.pieces[0].text == "drop":
        drop = dropping(statement, phrase.pieces[1:])
        is_known = all(rule_key(name) in names for name in drop.text.split(", "))
        return Respelling((drop,), "doubtful" if phrase.doubt else "", note) if is_known else None
    label, pieces = _label(phrase.pieces)
    if label is None or rule_key(label) not in names:
        label = statement.label
    parts = [[*part] for sign, part in groupby(pieces, lambda p: p.text == "//") if not sign]
    rules: list[Statement] = []
    declaring = 0
    for part in parts:
        is_declaration = part is not parts[-1] and any(p.text == "written" for p in part)
        is_main = not is_declaration and len(rules) == declaring
        if name := is_declaration and declared(_bare(statement, part)):
            vocabulary = Vocabulary(vocabulary, vocabulary.document)
            vocabulary.add(name)
            declaring += 1
        if not (rule := finished(statement, label if is_main else None, part, vocabulary)):
            return None
        rules.append(rule)
    if statement.label and label and rule_key(label) != rule_key(statement.label):
        return Respelling(tuple(rules), "doubtful" if phrase.doubt else "renamed", note)
    hitch = len(rules) > declaring + 1
    return Respelling(
        tuple(rules), "doubtful" if phrase.doubt else "several" if hitch else "", note
    )


def _bare(statement: Statement, pieces: Sequence[Piece]) -> Statement:
    text = " ".join(piece.text for piece in pieces)
    return statement.respelt(text, ((0, len(statement.text)),) * len(text), None)
