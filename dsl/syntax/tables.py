"""The LALR tables that Lark builds from a grammar.

Building them takes longer than all the rest of compiling a game, so they are kept beside the
grammar. After changing it, run `python -m fishbook.dsl.syntax`; until then they are built anew in
each process.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from fishbook import grammar

FOLDER = Path(grammar.__file__).parent


class Tables(TypedDict):
    """State 0 is the start. Each state lists its actions, each with the symbols that call for it.

    An action is a state to go to, or the complement (`~n`) of a reduction's number. A reduction is
    its symbol, its node's kind, which of its parts are kept (last first), and its form: "node",
    "inline" or "inline if single". `spelling` gives the words of each keyword.
    """

    checksum: int
    end: int
    spelling: dict[str, str]
    reductions: list[tuple[str, str, list[bool], str]]
    states: list[list[tuple[int, str]]]


def _source(name: str) -> str:
    return (FOLDER / f"{name}.lark").read_text("utf-8")


def checksum(name: str) -> int:
    return zlib.crc32(_source(name).encode())


def tables(name: str) -> Tables:
    with suppress(OSError, ValueError):
        kept: Tables = json.loads((FOLDER / f"{name}.tables.json").read_bytes())
        if kept["checksum"] == checksum(name):
            return kept
    return build(name)


def build(name: str) -> Tables:
    from lark import Lark
    from lark.lexer import Lexer

    class NoLexer(Lexer):
        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, *text: Any) -> Iterator[Any]:
            return iter(())

    lark = Lark(_source(name), start="rule", parser="lalr", lexer=NoLexer)
    table: Any = lark.parse_interactive("").parser_state.parse_conf
    rules = {id(rule): ~number for number, rule in enumerate(lark.rules)}
    order = [table.start_state]  # Lark numbers its states differently in each run
    states = []
    for state in order:
        symbols: dict[int, list[str]] = {}
        for symbol, (_, to) in sorted(table.states[state].items()):
            if isinstance(to, int) and to not in order:
                order.append(to)
            action = order.index(to) if isinstance(to, int) else rules[id(to)]
            symbols.setdefault(action, []).append(symbol)
        states.append([(action, " ".join(each)) for action, each in symbols.items()])
    return Tables(
        checksum=checksum(name),
        end=order.index(table.end_state),
        spelling=dict(sorted((str(each.name), each.pattern.value) for each in lark.terminals)),
        reductions=[_reduction(rule) for rule in lark.rules],
        states=states,
    )


def _reduction(rule: Any) -> tuple[str, str, list[bool], str]:
    symbol = str(rule.origin.name)
    kept = [
        bool(rule.options.keep_all_tokens or not (part.is_term and part.filter_out))
        for part in reversed(rule.expansion)
    ]
    if symbol.startswith("_"):
        return symbol, symbol, kept, "inline"
    single = rule.options.expand1 and not rule.alias
    return symbol, str(rule.alias or symbol), kept, "inline if single" if single else "node"
