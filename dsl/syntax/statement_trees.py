"""One statement to its tree."""

from __future__ import annotations

from contextlib import suppress

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.syntax.hints import stuck_fault
from fishbook.dsl.syntax.parser import GrammarName, Node, Stuck, parse
from fishbook.dsl.syntax.statements import Statement
from fishbook.dsl.syntax.tokens import Word, split_words
from fishbook.dsl.syntax.vocabulary import Name, Vocabulary, named_rule

NESTED = "phrases inside one another"


def words_of(statement: Statement, vocabulary: Vocabulary) -> tuple[Word, ...]:
    suits = "" if statement.text.isascii() else vocabulary.suit_symbols
    return split_words(statement.text, statement.kind != "step", suits)


def read(statement: Statement, vocabulary: Vocabulary, new: Name | None = None) -> Node:
    """The tree of a rule, which may declare `new`, or of a line of an example. Raises `Fault`."""
    words = words_of(statement, vocabulary)
    _check_size(statement, words)
    language: GrammarName = "example" if statement.kind == "step" else "rulebook"
    length = named_rule(words) if language == "example" else new.length if new else 0
    tree = parse(language, words, vocabulary.marks(words, length))
    if isinstance(tree, Stuck):
        raise stuck_fault(statement, words, vocabulary, language, tree)
    if _is_too_high(tree, words):
        raise Fault("rule-too-large", statement.whole, limit=limits.NESTING, what=NESTED)
    return tree


def try_reading(statement: Statement, vocabulary: Vocabulary, new: Name | None) -> Node | None:
    """As `read` for a rule, without the work of saying what is wrong."""
    words = words_of(statement, vocabulary)
    with suppress(Fault):
        _check_size(statement, words)
        tree = parse("rulebook", words, vocabulary.marks(words, new.length if new else 0))
        if isinstance(tree, Node) and not _is_too_high(tree, words):
            return tree
    return None


def _is_too_high(tree: Node, words: tuple[Word, ...]) -> bool:
    level, height = [tree] if len(words) > limits.NESTING // 2 else [], 0
    while level:
        level, height = [child for node in level for child in node.children], height + 1
    return height > limits.NESTING


def _check_size(statement: Statement, words: tuple[Word, ...]) -> None:
    if len(words) > limits.RULE_WORDS:
        raise Fault("rule-too-large", statement.whole, limit=limits.RULE_WORDS, what="words")
    opened: list[Word] = []
    for word in words:
        if word.plain == "(":
            opened.append(word)
            if len(opened) > limits.DEPTH:
                spot, what = statement.at(word.start, word.end), "brackets inside one another"
                raise Fault("rule-too-large", spot, limit=limits.DEPTH, what=what)
        elif word.plain == ")" and not (opened and opened.pop()):
            raise Fault("unmatched-bracket", statement.at(word.start, word.end))
        elif len(word.plain) > 6 and abs(word.number or 0) > limits.NUMBER:
            raise Fault("number-too-large", statement.at(word.start, word.end), limit=limits.NUMBER)
    if opened:
        raise Fault("unmatched-bracket", statement.at(opened[-1].start, opened[-1].end))
