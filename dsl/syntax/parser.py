"""Words to a tree, by the LALR tables that Lark builds from a grammar.

A word may be part of several tokens: "table" in `the table is a stack` and in `the table is
empty`. The longest that the parser accepts is tried first, and a shorter one if that leads nowhere.
A keyword outside the core is tried last where it covers one of the rulebook's own names.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from fishbook.dsl.syntax.core_words import CORE
from fishbook.dsl.syntax.tables import tables
from fishbook.dsl.syntax.tokens import Key, Word, is_unit, stem

END = "$END"
_LONGEST_PHRASE = 12
_TRIES_A_WORD = 40
_OWN = ("NAME", "SEAT_NAME", "SCALE", "FACE")

GrammarName: TypeAlias = Literal["rulebook", "example"]


class Node(NamedTuple):
    """A rule of the grammar with its `children`, or a token with its `value`.

    `start` and `end` are its place in the text.
    """

    kind: str
    children: tuple[Node, ...]
    start: int
    end: int
    value: Any = None

    def find(self, *kinds: str) -> Node | None:
        for child in self.children:
            if child.kind in kinds:
                return child
        return None

    def walk(self) -> Iterator[Node]:
        """This node and all inside it, in the order written."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    @property
    def words(self) -> Any:
        """The keywords of a node that holds nothing else, as the grammar spells them."""
        return " ".join([child.value for child in self.children])


class Mark(NamedTuple):
    """A token that the grammar does not spell out: a name, a card or a number."""

    terminal: str
    length: int
    value: Any


Marks: TypeAlias = tuple[tuple[Mark, ...], ...]
"""Those that start at each word."""


class Stuck(NamedTuple):
    """For the last few words reached, by index: the terminals that could have stood there."""

    wanted: dict[int, set[str]]


class _Keyword(NamedTuple):
    terminal: str
    text: str
    plain: Key
    stems: Key
    gives_way: bool


_Stack: TypeAlias = tuple[int, tuple[Node, ...], int, int, Any, int]
"""A state, its nodes, their start and end, the stack below, and a hash of all the states.

It is never changed, so that going back to try another token costs nothing.
"""


class Grammar:
    def __init__(self, name: GrammarName) -> None:
        built = tables(name)
        self._start: _Stack = (0, (), 0, 0, None, 0)
        self._end = built["end"]
        self._actions = [
            {symbol: action for action, symbols in state for symbol in symbols.split()}
            for state in built["states"]
        ]
        self._reductions = built["reductions"]
        self.spelling = built["spelling"]
        self._keywords: dict[str, list[_Keyword]] = {}
        for terminal, text in sorted(self.spelling.items()):
            plain = tuple(text.split())
            gives_way = name == "rulebook" and text not in CORE
            keyword = _Keyword(terminal, text, plain, tuple(map(stem, plain)), gives_way)
            self._keywords.setdefault(keyword.stems[0], []).append(keyword)
        self.words = sorted({word for text in self.spelling.values() for word in text.split()})
        self.stems = set(map(stem, self.words))

    def parse(
        self, words: tuple[Word, ...], marks: Marks, finish: bool = True, core: bool = False
    ) -> Node | Stuck:
        """The tree of a whole line. Unless `finish`, only what could come after these words.

        With `core`, only the core keywords are known.
        """
        reached: dict[tuple[int, int], _Stack] = {}
        waiting = [iter([(0, self._start)])]
        tries = _TRIES_A_WORD * (len(words) + _LONGEST_PHRASE)
        stems = tuple([word.stem for word in words])
        while waiting and len(reached) < tries:
            step = next(waiting[-1], None)
            if step is None:
                waiting.pop()
                continue
            index, stack = step
            if (index, stack[5]) in reached:
                continue
            reached[index, stack[5]] = stack
            if index < len(words):
                waiting.append(self._steps(words, stems, marks, index, stack, core))
            elif finish and (done := self._reduced(stack, END)):
                return done[1][0]
        furthest = max(index for index, _ in reached)
        wanted: dict[int, set[str]] = {}
        for (index, _), stack in reached.items():
            if index >= furthest - _LONGEST_PHRASE:
                known = wanted.setdefault(index, set())
                for symbol in self._actions[stack[0]]:
                    if symbol.isupper() and symbol not in known and self._accepts(stack, symbol):
                        known.add(symbol)
        return Stuck(wanted)

    def beginnings(self, words: tuple[Word, ...], marks: Marks) -> Iterator[tuple[int, Node]]:
        """Each number of these words that make a whole line, with its tree."""
        reached: set[tuple[int, int]] = set()
        ended: set[int] = set()
        waiting = [iter([(0, self._start)])]
        stems = tuple([word.stem for word in words])
        while waiting and len(reached) < _TRIES_A_WORD * len(words):
            if (step := next(waiting[-1], None)) is None:
                waiting.pop()
                continue
            index, stack = step
            if (index, stack[5]) not in reached:
                reached.add((index, stack[5]))
                if index < len(words):
                    waiting.append(self._steps(words, stems, marks, index, stack, False))
                if index not in ended and (done := self._reduced(stack, END)):
                    ended.add(index)
                    yield index, done[1][0]

    def _steps(
        self,
        words: tuple[Word, ...],
        stems: Key,
        marks: Marks,
        index: int,
        stack: _Stack,
        core: bool,
    ) -> Iterator[tuple[int, _Stack]]:
        """Each way to take the next token: longest first, then the nearest in spelling."""
        here = stems[index]
        tokens = [(False, -mark.length, 1, mark.terminal, mark.value) for mark in marks[index]]
        for keyword in self._keywords.get(here, ()):
            after = index + len(keyword.stems)
            if stems[index:after] == keyword.stems and not (core and keyword.gives_way):
                exact = tuple([word.plain for word in words[index:after]]) == keyword.plain
                late = keyword.gives_way and any(
                    mark.terminal in _OWN for each in marks[index:after] for mark in each
                )
                tokens.append((late, index - after, 2 - 2 * exact, keyword.terminal, keyword.text))
        if here == "and":  # where it joins no conditions, it may end a list
            tokens.append((False, -1, 3, "COMMA", "and"))
        if marks[index] and marks[index][0].terminal == "NEW":
            del tokens[1:]
        tokens.sort()
        for _, length, _, terminal, value in tokens:
            if ready := self._reduced(stack, terminal):
                start, end = words[index].start, words[index - length - 1].end
                kind = "keyword" if terminal in self.spelling else terminal
                state = self._actions[ready[0]][terminal]
                nodes = (Node(kind, (), start, end, value),)
                yield index - length, (state, nodes, start, end, ready, hash((state, ready[5])))
        if here == "," or stems[index : index + 2] == ("and", "then") or is_unit(words, index):
            yield index + 1, stack

    def _reduced(self, stack: _Stack, terminal: str) -> _Stack | None:
        """The stack, ready for this terminal; or None if it cannot come next."""
        actions = self._actions
        while True:
            action = actions[stack[0]].get(terminal)
            if action is None:
                return None
            if action >= 0:
                return stack
            symbol, kind, parts, form = self._reductions[~action]
            nodes: tuple[Node, ...] = ()
            start = end = stack[3]
            for kept in parts:
                if kept:
                    nodes = stack[1] + nodes
                start, stack = stack[2], stack[4]
            if form == "node" or (form == "inline if single" and len(nodes) != 1):
                nodes = (Node(kind, nodes, start, end),)
            state = actions[stack[0]][symbol]
            stack = (state, nodes, start, end, stack, hash((state, stack[5])))
            if state == self._end and terminal == END:
                return stack

    def _accepts(self, stack: _Stack, terminal: str) -> bool:
        """As `_reduced`, without making nodes."""
        while (action := self._actions[stack[0]].get(terminal)) is not None:
            if action >= 0:
                return True
            symbol, _, parts, _ = self._reductions[~action]
            for _part in parts:
                stack = stack[4]
            stack = (self._actions[stack[0]][symbol], (), 0, 0, stack, 0)
            if stack[0] == self._end and terminal == END:
                return True
        return False


@cache
def grammar(name: GrammarName) -> Grammar:
    return Grammar(name)


@lru_cache(maxsize=4096)
def parse(name: GrammarName, words: tuple[Word, ...], marks: Marks) -> Node | Stuck:
    return grammar(name).parse(words, marks)
