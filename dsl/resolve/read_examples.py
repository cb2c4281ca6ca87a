"""An `example` block to a worked example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from fishbook.dsl.diagnostics import AlreadyReported, Fault, Faults
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import Example, ExampleStep
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.citations import Citation, read_citation
from fishbook.dsl.resolve.example_lines import MENTIONS, LineReader
from fishbook.dsl.resolve.game import ResolvedGame
from fishbook.dsl.resolve.in_force import Layers, check_keyword, read_choice, unknown_rule
from fishbook.dsl.syntax import Node, Statement, read, rule_key, tidy_spaces

_STARTS = (
    "listed", "figured", "held", "kept", "counter", "calls_made", "wild", "asked", "answered",
    "staged", "first_move", "flagged", "players", "deck", "build",
)  # fmt: skip
_ONLY_WHEN_SET = ("next", "next_dealer", "won", "lost", "losers", "asked", "answers")
_YES_OR_NO: dict[str, Any] = {"over": "over", "thrown_in": "thrown in", "match_over": "match over"}


def read_example(
    block: Statement,
    layers: Layers,
    game_for: Callable[[Mapping[str, str]], ResolvedGame],
    faults: Faults,
) -> Example | None:
    """None if it has a fault, or leans on a rule that has."""
    errors = faults.errors
    check_keyword(block, faults)
    citation = Citation()
    with faults:
        citation = read_citation(block)
    readings: dict[str, str] = {}
    lines: list[tuple[Statement, Node]] = []
    known_game = True
    for line in block.content:
        with faults:
            if line.kind == "reading":
                was_known, known_game = known_game, False
                name, choice = read_choice(line, faults)
                if layers.unsure:
                    raise AlreadyReported
                layers.check_choice(name, choice, line.at(0, len(line.text)))
                if readings.setdefault(name, choice) != choice:
                    raise Fault("said-twice", line.whole, what=f"the reading {quoted(name)}")
                known_game = was_known
            elif line.kind == "example":
                hint = "Start each example at the margin."
                raise Fault("misplaced-line", line.whole, where="in another example", hint=hint)
            elif not line.body:
                raise Fault("stray-citation", line.cited)
            else:
                lines.append((line, read(line, layers.vocabulary)))
    if not known_game:
        return None
    reader = _Reader(game_for(readings), faults, block, whole=faults.errors == errors)
    with faults:
        reader.read([(line, tree) for line, tree in lines if tree.kind != "pending"])
    if faults.errors != errors or not reader.game.sound:
        return None
    position = None if reader.deck else reader.position
    name, steps = tidy_spaces(block.text), tuple(reader.steps)
    return Example(
        name, block.whole.span, citation.text, citation.lines, readings, reader.players, position,
        reader.deck, steps, any(tree.kind == "pending" for _, tree in lines),
    )  # fmt: skip


class _Reader(LineReader):
    def __init__(self, game: ResolvedGame, faults: Faults, block: Statement, whole: bool) -> None:
        super().__init__(game, block, whole)
        self.faults, self.block = faults, block
        self.position: dict[str, Any] = {}
        self.deck: tuple[str, ...] | None = None
        self.steps: list[ExampleStep] = []

    def read(self, lines: list[tuple[Statement, Node]]) -> None:
        starts: dict[object, tuple[Statement, Node]] = {}
        steps = []
        for line, tree in lines:
            key = id(line) if tree.kind == "build" else _subject(tree)
            if tree.kind not in _STARTS:
                steps.append((line, tree))
            elif steps:
                self.faults.add("late-start", line.whole)
                self.whole = False
            elif (earlier := starts.setdefault(key, (line, tree))[0]) is not line:
                note = earlier.whole.note("it is first given here")
                self.faults.add("said-twice", line.whole, [note], what="this line")
        if "deck" in starts:
            for key, (line, _) in starts.items():
                if key not in ("deck", "players"):
                    note = starts["deck"][0].whole.note("the deck is here")
                    raise Fault("deck-and-position", line.whole, [note])
        elif "hands" not in starts and self.whole:
            raise Fault("no-start", self.block.whole)
        if not steps and self.whole:
            self.faults.add("empty-example", self.block.whole)
        self._seat(starts)
        for self.line, tree in sorted(starts.values(), key=lambda start: _is_mention(start[1])):
            with self.faults:
                self._start(tree)
        for self.line, tree in steps:
            with self.faults:
                self.steps.append(ExampleStep(self.line.whole.span, *self._step(tree)))

    def _seat(self, starts: dict[object, tuple[Statement, Node]]) -> None:
        """Sets the numbers of players and sides. They stay 0 if a fault hides them."""
        seating = self.game.seating
        if seating is None or self.game.names.incomplete or not (self.whole or "players" in starts):
            return
        players = seating.usual
        if "players" in starts:
            self.line, tree = starts["players"]
            players = tree.children[0].value
        elif "hands" in starts:
            self.line, tree = starts["hands"]
            given = len(tree.children[1].children)
            players = next((count for count in seating.counts if count >= given), given)
        if players in seating.counts:
            self.players, self.sides = players, seating.sides(players)
        elif rule := self.game.names.first("players"):
            why = f"this game is for {listed(seating.counts)} players, not {players}"
            self.faults.add("bad-players", self.line.whole, [rule.note("as is said here")], why=why)

    def _start(self, tree: Node) -> None:
        if tree.kind == "build":
            self.position.setdefault("builds", []).append(self._build(tree))
        elif tree.kind == "deck":
            top = self._cards(tree.children[0])
            rest = Counter(self.game.pack.copies(self.players)) - Counter(top)
            self.deck = (*top, *rest.elements())
        elif tree.kind != "players":
            key, value = self._entry(tree, True)
            if isinstance(key, tuple):
                self.position.setdefault(key[0], {})[key[1]] = value
            elif key not in _ONLY_WHEN_SET or value not in (None, []):
                self.position[key] = value

    def _step(self, tree: Node) -> tuple[Any, Any]:
        kind, parts = tree.kind, tree.children
        match kind:
            case "play" | "legal" | "illegal":
                return kind, self._move(parts[0])
            case "moves":
                return kind, tuple(map(self._move, parts))
            case "cannot_play":
                return "cannot play", parts[0].value
            case "scores":
                return kind, tuple(self._by_side(parts[0]))
            case "winners" | "deal_winners":
                return kind.replace("_", " "), tuple(self._seats(parts[0], "side"))
            case "sheet":
                return kind, (self._scoring_rule(parts[0]), tuple(self._by_side(parts[1])))
            case "sees" | "does_not_see":
                cards = tuple(self._text(self._cards(parts[1])).split())
                return kind.replace("_", " "), (self._seats(parts[0])[0], cards)
        if kind in _YES_OR_NO:
            return _YES_OR_NO[kind], not parts
        return "position", self._entry(tree, False)

    def _scoring_rule(self, node: Node) -> str:
        game, name = self.game, tidy_spaces(self.line.text[: node.end])
        entry = game.named.get(rule_key(name))
        if entry is None and game.names.incomplete:
            raise AlreadyReported
        if entry is None:
            scoring = {e.name: e for e, rule in game.rules.items() if _scores(rule)}
            raise unknown_rule(name, self._at(node), scoring)
        if entry.kind in ("unread", "event", "closing") and entry not in game.rules:
            raise AlreadyReported
        if not _scores(game.rules.get(entry)):
            note = entry.note("it is here")
            raise Fault("scoreless-rule", self._at(node), [note], name=quoted(entry.name))
        return game.names.origins[entry].name


def _scores(rule: r.Rule | None) -> bool:
    effects = rule.every_effect if isinstance(rule, r.Event) else ()
    return isinstance(rule, r.Scoring) or any(isinstance(each, r.Payment) for each in effects)


def _subject(tree: Node) -> object:
    """What a line sets, which no other may."""
    if tree.kind in ("listed", "figured", "flagged"):
        return tree.children[0].words
    if tree.kind in ("held", "kept"):
        return tree.children[0].children[1].value
    return (
        (tree.kind, tree.children[0].value) if tree.kind in ("counter", "calls_made") else tree.kind
    )


def _is_mention(tree: Node) -> bool:
    return tree.kind == "listed" and tree.children[0].words in MENTIONS
