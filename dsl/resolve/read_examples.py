"""An `example` block to a worked example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import AlreadyReported, Fault, Faults, Spot
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import Example, ExampleStep
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.citations import Citation, read_citation
from fishbook.dsl.resolve.game import ResolvedGame
from fishbook.dsl.resolve.in_force import Layers, check_keyword, read_choice, unknown_rule
from fishbook.dsl.syntax import Node, Statement, read, rule_key, tidy_spaces

_STARTS = ("listed", "figured", "counter", "players", "deck", "build")
_KEYS = {"previous card": "previous", "last taker": "last_taker", "match scores": "totals"}
_MENTIONS = ("hidden", "shown", "previous")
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
        reader.read(lines)
    if faults.errors != errors or not reader.game.sound:
        return None
    position = None if reader.deck else reader.position
    name, steps = tidy_spaces(block.text), tuple(reader.steps)
    return Example(
        name, block.whole.span, citation.text, citation.lines, readings, reader.players, position,
        reader.deck, steps,
    )  # fmt: skip


class _Reader:
    """`whole` is false if some line could not be read, so that none can be called missing."""

    def __init__(self, game: ResolvedGame, faults: Faults, block: Statement, whole: bool) -> None:
        self.game, self.faults, self.block, self.whole = game, faults, block, whole
        self.order = {face.text: index for index, face in enumerate(game.pack.faces)}
        self.players = self.sides = 0
        self.position: dict[str, Any] = {}
        self.deck: tuple[str, ...] | None = None
        self.steps: list[ExampleStep] = []
        self.placed: dict[str, list[tuple[Statement, Node]]] = {}
        self.line = block

    def read(self, lines: list[tuple[Statement, Node]]) -> None:
        starts: dict[object, tuple[Statement, Node]] = {}
        steps = []
        for line, tree in lines:
            first = tree.children[0] if tree.children else tree
            key = first.words if first.kind in ("listing", "figure") else tree.kind
            key = {"counter": first.value, "build": id(line)}.get(tree.kind, key)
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

    def _at(self, node: Node) -> Spot:
        return self.line.at(node.start, node.end)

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

    def _cards(
        self, node: Node, seen: dict[str, list[tuple[Statement, Node]]] | None = None
    ) -> list[str]:
        """The cards of a list, as typed. None may outnumber its copies, counting those `seen`."""
        seen = {} if seen is None else seen
        pack = self.game.pack
        for card in node.children:
            if card.value not in self.order:
                if not pack.sound or (self.game.names.incomplete and not pack.remover(card.value)):
                    raise AlreadyReported
                raise pack.lacks(card.value, self._at(card))
            places = seen.setdefault(card.value, [])
            places.append((self.line, card))
            if len(places) > (copies := pack.faces[self.order[card.value]].copies):
                if not pack.sound or self.game.names.incomplete:
                    raise AlreadyReported
                line, first = places[0]
                note = line.at(first.start, first.end).note("it is also here")
                times = "twice" if len(places) == 2 else f"{len(places)} times"
                only = "only one" if copies == 1 else f"only {copies}"
                fields = {"card": card.value, "times": times, "copies": only}
                raise Fault("card-twice", self._at(card), [note], **fields)
        return [card.value for card in node.children]

    def _text(self, cards: list[str], as_typed: bool = False) -> str:
        return " ".join(cards if as_typed else sorted(cards, key=self.order.__getitem__))

    def _count(
        self, node: Node, wanted: int, noun: str, why: str = "", fewer: bool = False
    ) -> None:
        found = len(node.children)
        if wanted and (found > wanted or (found < wanted and not fewer)):
            needs = f"{'at most ' * fewer}{wanted} {noun}{'s' * (wanted > 1)}{why}"
            raise Fault("wrong-count", self._at(node), wanted=needs, found=found or "none")

    def _seats(self, node: Node, what: str = "seat") -> list[int]:
        count = self.players if what == "seat" else self.sides
        numbers = node.children if node.kind == "numbers" else (node,)
        for number in numbers:
            if count and not 0 <= number.value < count:
                fields = {"what": what, "number": number.value, "last": count - 1}
                raise Fault("unknown-seat", self._at(number), (), **fields)
        return [number.value for number in numbers]

    def _by_side(self, node: Node) -> list[int]:
        self._count(node, self.sides, "number", ", one for each side")
        return [number.value for number in node.children]

    def _listing(self, tree: Node, starting: bool) -> tuple[str, Any]:
        listing, lists = tree.children
        key, given = _KEYS.get(listing.words, listing.words), self.game.names.given
        as_typed = (
            key == "stock" or {"table": "table stack", "piles": "pile stack"}.get(key) in given
        )
        seen = self.placed if starting and key not in _MENTIONS else {}
        if key in ("hands", "piles"):
            self._count(lists, self.players, key[:-1], fewer=True)
            texts = [self._text(self._cards(each, seen), as_typed) for each in lists.children]
            return key, texts + [""] * (self.players - len(texts))
        self._count(lists, 1, "list", " of cards")
        cards = lists.children[0]
        if key in ("turned", "previous"):
            self._count(cards, 1, "card", fewer=True)
        text = self._text(self._cards(cards, seen), as_typed)
        if starting and key in ("hidden", "shown") and self.whole:
            for card in cards.children:
                if card.value not in self.placed:
                    raise Fault("card-not-placed", self._at(card), card=card.value)
        return key, text

    def _figure(self, tree: Node) -> tuple[str, Any]:
        figure, numbers = tree.children
        key = _KEYS.get(figure.words, figure.words)
        if key == "totals":
            return key, self._by_side(numbers)
        if key == "last_taker" and not numbers.children:
            return key, None
        self._count(numbers, 1, "number")
        if key == "round" and numbers.children[0].value < 1:
            raise Fault(
                "out-of-range", self._at(numbers), what="a round", low=1, high=limits.NUMBER
            )
        return key, numbers.children[0].value if key == "round" else self._seats(numbers)[0]

    def _counter(self, tree: Node) -> tuple[str, int | list[int]]:
        word, numbers = tree.children
        name = self.game.names.look_up(word.value, self._at(word))
        counter = self.game.names.counters.get(name.key)
        if counter is None:
            raise Fault("wrong-kind", self._at(word), found=f"a {name.sort}", wanted="a counter")
        if counter.owner is None:
            self._count(numbers, 1, "number")
            return counter.name, numbers.children[0].value
        count = self.players if counter.owner == "player" else self.sides
        self._count(numbers, count, "number", f", one for each {counter.owner}")
        return counter.name, [number.value for number in numbers.children]

    def _start(self, tree: Node) -> None:
        position = self.position
        if tree.kind in ("listed", "figured"):
            key, value = self._listing(tree, True) if tree.kind == "listed" else self._figure(tree)
            position[key] = value
        elif tree.kind == "counter":
            name, number = self._counter(tree)
            position.setdefault("counters", {})[name] = number
        elif tree.kind == "build":
            cards, value, *bound = tree.children
            if len(cards.children) < 2:
                found = len(cards.children) or "none"
                raise Fault("wrong-count", self._at(cards), wanted="at least 2 cards", found=found)
            if not 1 <= value.value <= limits.CARD_VALUE:
                what, high = "a build's value", limits.CARD_VALUE
                raise Fault("out-of-range", self._at(value), what=what, low=1, high=high)
            seats = sorted(set(self._seats(bound[0]))) if bound else []
            text = self._text(self._cards(cards, self.placed))
            build = {"cards": text, "value": value.value, "bound": seats}
            position.setdefault("builds", []).append(build)
        elif tree.kind == "deck":
            top = self._cards(tree.children[0])
            rest = Counter({face.text: face.copies for face in self.game.pack.faces}) - Counter(top)
            self.deck = (*top, *rest.elements())

    def _move(self, node: Node) -> str:
        card, *rest = node.children
        seen: dict[str, list[tuple[Statement, Node]]] = {}
        played = self._cards(node._replace(children=(card,)), seen)[0]
        if not rest:
            return played
        if not rest[-1].children:
            raise Fault("wrong-count", self._at(node), wanted="cards from the table", found="none")
        cards = self._text(self._cards(rest[-1], seen))
        return (
            f"{played} builds {rest[0].value} on {cards}" if rest[1:] else f"{played} takes {cards}"
        )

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
            case "winners":
                return kind, tuple(self._seats(parts[0], "side"))
            case "sheet":
                return kind, (self._scoring_rule(parts[0]), tuple(self._by_side(parts[1])))
            case "listed_is":
                return "position", self._listing(tree, False)
            case "figured_is":
                return "position", self._figure(tree)
            case "counter_is":
                name, number = self._counter(tree)
                return "position", (("counters", name), number)
            case "sees" | "does_not_see":
                cards = tuple(self._text(self._cards(parts[1])).split())
                return kind.replace("_", " "), (self._seats(parts[0])[0], cards)
        return _YES_OR_NO[kind], not parts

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
    effects = rule.effects if isinstance(rule, r.Event) else ()
    return isinstance(rule, r.Scoring) or any(isinstance(each, r.Payment) for each in effects)


def _is_mention(tree: Node) -> bool:
    return tree.kind == "listed" and tree.children[0].words in _MENTIONS
