"""Bytes to statements and trees, with a hint for each line that cannot be read."""

from fishbook.dsl.syntax.decoding import LINE_BREAK, NEWLINE, decode, tidy
from fishbook.dsl.syntax.hints import OPENERS, comparison_hint, expected, misspelt_definition
from fishbook.dsl.syntax.parser import GrammarName, Node, Stuck, grammar, parse
from fishbook.dsl.syntax.statement_trees import NESTED, read, try_reading, words_of
from fishbook.dsl.syntax.statements import FENCE, Document, Statement, read_document
from fishbook.dsl.syntax.tokens import (
    ARTICLES,
    PLAIN,
    Key,
    key_of,
    plain_name,
    rule_key,
    split_words,
    tidy_spaces,
    without_article,
    written_out,
)
from fishbook.dsl.syntax.vocabulary import (
    RANKS,
    STANDARD,
    SUITS,
    Name,
    Vocabulary,
    declared,
    declared_scale,
    named_rule,
)

__all__ = [
    "ARTICLES",
    "FENCE",
    "LINE_BREAK",
    "NESTED",
    "NEWLINE",
    "OPENERS",
    "PLAIN",
    "RANKS",
    "STANDARD",
    "SUITS",
    "Document",
    "GrammarName",
    "Key",
    "Name",
    "Node",
    "Statement",
    "Stuck",
    "Vocabulary",
    "comparison_hint",
    "declared",
    "declared_scale",
    "decode",
    "expected",
    "grammar",
    "key_of",
    "misspelt_definition",
    "named_rule",
    "parse",
    "plain_name",
    "read",
    "read_document",
    "rule_key",
    "split_words",
    "tidy",
    "tidy_spaces",
    "try_reading",
    "without_article",
    "words_of",
    "written_out",
]
