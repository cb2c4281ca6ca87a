"""What a rule may mean that does not read as it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.spellings.finishing import dropping, finished, signed
from fishbook.dsl.spellings.given import NUMBERS
from fishbook.dsl.spellings.matching import idle_words, phrasings, reach
from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.spellings.table import table
from fishbook.dsl.syntax import Statement, Vocabulary, declared, rule_key, words_of

_TWO_RULES = "as two rules"


class Respelling(NamedTuple):
    """A sentence as plain `rules`. It is taken if it has no `hitch`, and otherwise only offered.

    `note` tells it from the sentence's other meanings. It `replaces` a rule of another name.
    """

    rules: tuple[Statement, ...]
    hitch: Literal["", "doubtful", "several"] = ""
    note: str = ""
    replaces: str = ""


def respellings(
    statement: Statement, vocabulary: Vocabulary, earlier: Sequence[Earlier]
) -> Iterator[Respelling]:
    """The likeliest first. `earlier` are the rules in force where it stands."""
    if not 0 < len(words_of(statement, vocabulary)) <= limits.SPELT_WORDS:
        return
    sentence, said = Sentence(statement, vocabulary, earlier), set[object]()
    if (whole := phrasings(sentence)) is None:
        return
    phrases = [*whole]
    if all(phrase.doubt for phrase in phrases) and (idle := idle_words(sentence)):
        for passed in dict.fromkeys([*idle, frozenset[int]().union(*idle)]):
            if len(passed) < len(sentence.words):
                phrases += phrasings(Sentence(statement, vocabulary, earlier, passed)) or ()
    phrases.sort(key=lambda phrase: (phrase.doubt, _label(phrase.pieces)[0] is None))
    for found in filter(None, (_respelling(sentence, phrase) for phrase in phrases)):
        words = tuple(rule.body for rule in found.rules)
        sense = found.replaces, found.note, found.hitch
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
    return " ".join(piece.text for piece in pieces[: colon + 1])[:-1].strip(), pieces[colon + 1 :]


def _respelling(sentence: Sentence, phrase: Phrase) -> Respelling | None:
    statement, vocabulary = sentence.statement, sentence.vocabulary
    names = {rule_key(r.statement.label or "") for r in sentence.earlier if r.inherited}
    words = signed(phrase.pieces, sentence.lowest_wins)
    parts = [[*part] for sign, part in groupby(words, lambda p: p.text == "//") if not sign]
    rules: list[Statement] = []
    unused, replaces, declaring = statement.label, "", 0
    for part in parts:
        label, pieces = _label(part)
        if pieces[0].text == "drop":
            rules.append(dropping(statement, pieces[1:]))
            if not names.issuperset(map(rule_key, rules[-1].text.split(", "))):
                return None
            continue
        if name := part is not parts[-1] and declared(_bare(statement, part)):
            if name.key in vocabulary.names or name.key in vocabulary.calls:
                return None
            vocabulary = Vocabulary(vocabulary, vocabulary.document)
            vocabulary.add(name)
            declaring += 1
        elif label is None or rule_key(label) not in names:
            label, unused = unused, None
        elif rule_key(label) != rule_key(statement.label or ""):
            replaces = label
        if not (rule := finished(statement, label, pieces, vocabulary, sentence.vocabulary)):
            return None
        rules.append(rule)
    note = "; ".join(dict.fromkeys(phrase.notes))
    found = Respelling(tuple(rules), "doubtful" if phrase.doubt else "", note, replaces)
    if len(rules) > declaring + 1 and phrase.doubt <= (note == _TWO_RULES):
        return found._replace(hitch="several")
    is_another = unused and rule_key(unused) in names  # its own name would replace a second rule
    return found._replace(hitch="doubtful") if replaces and is_another else found


def _bare(statement: Statement, pieces: Sequence[Piece]) -> Statement:
    text = " ".join(piece.text for piece in pieces)
    return statement.respelt(text, ((0, len(statement.text)),) * len(text), None)
