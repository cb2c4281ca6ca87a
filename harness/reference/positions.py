"""The reference interpreter's deals as positions and views, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

from fishbook.dsl.model import Counter, Rulebook, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.reference.pack import NO_CARDS, UNSEEN, Card, CardSet
from fishbook.harness.reference.state import Heap, Move, Position, Question, State

_AS_GIVEN = (
    "last_taker", "round", "winner", "next", "ready", "over", "steps", "reversed", "deal",
    "first_move", "won", "drawn", "last_deal", "next_dealer",
)  # fmt: skip


def every_part(rulebook: Rulebook) -> list[object]:
    """Every phrase, effect and rule that bears on play."""
    settings = rulebook.dealing, rulebook.refill, rulebook.goal, rulebook.sums_condition
    return list(p.parts((settings, rulebook.calls, rulebook.rules)))


def optional_keys(rulebook: Rulebook) -> set[str]:
    """The keys of a position, beyond the usual ones, that this game has a use for."""
    keys = {"places"} if rulebook.zones else set()
    keys |= {key for key in ("calls", "variables", "wild") if getattr(rulebook, key)}
    for part in every_part(rulebook):
        match part:
            case r.Build():
                keys.add("builds")
            case p.Fact(name="round" | "deal") | p.Place(name="previous"):
                keys.add(part.name)
            case p.Flag(name="first of round" | "first of deal"):
                keys.add("first_move")
            case r.MoveCards(place="aside"):
                keys.add("aside")
            case r.Reveal():
                keys.add("seen" if part.to else "shown" if part.shown else "hidden")
            case r.FaceDown():
                keys.add("hidden")
            case r.Signal(name="turn up"):
                keys.add("turned")
            case r.Signal(name="reverse"):
                keys.add("reversed")
            case r.Skip():
                keys |= {"skips", "ready"}
            case r.MayCall() | r.Event(moment="turn"):
                keys.add("ready")
            case r.Ask():
                keys.add("asked")
    return keys


def _listed(state: State) -> list[Card]:
    """The whole pack in the order that a position lists it, with cards out of play last."""
    heaps = [heap if stacked else sorted(heap) for heap, stacked in state.heaps()]
    order: list[Iterable[Card]] = [
        *map(sorted, state.hands),
        heaps[0],
        *[b.laid if state.rulebook.as_they_lie else sorted(b.laid) for b in state.builds],
        state.stock,
        *heaps[1 : 1 + state.players],
        sorted(state.aside),
        state.turned_up(),
        *heaps[1 + state.players :],
        state.pack.cards,
    ]
    return list(dict.fromkeys(card for place in order for card in place))


def _mentions(state: State, unseen: CardSet = NO_CARDS) -> dict[Card, tuple[str, int]]:
    """Each card's face, and which copy of it a position or a view takes it for."""
    counts: dict[str, int] = {}
    found = {}
    for card in _listed(state):
        if card not in unseen:
            face = state.pack.texts[card]
            counts[face] = counts.get(face, 0) + 1
            found[card] = face, counts[face]
    return found


def _mention(face: str, copy: int) -> str:
    return face if copy == 1 else f"{face}#{copy}"


def write_position(state: State, keys: set[str], viewer: int | None = None) -> Position:
    """The keys that any game may have, needed or not, and the rest if they say something.

    `keys` are the game's `optional_keys`.
    """
    rulebook, pack = state.rulebook, state.pack
    unseen = NO_CARDS if viewer is None else state.unseen_by(viewer)
    marked = state.hidden or state.shown or any(state.seen) or state.variables or pack.wild
    copies = _mentions(state, unseen) if marked else {}

    def write(cards: Iterable[Card], stacked: bool = False, unseen: CardSet = unseen) -> str:
        laid = cards if stacked else sorted(cards, key=lambda card: (card in unseen, card))
        return " ".join([UNSEEN if card in unseen else pack.texts[card] for card in laid])

    def mention(cards: CardSet, unseen: CardSet = unseen) -> str:
        if viewer is not None:
            return write(cards, unseen=unseen)
        order = sorted(cards, key=lambda card: (min(pack.copies[pack.texts[card]]), copies[card]))
        return " ".join([_mention(*copies[card]) for card in order])

    def owned(thing: Counter | Variable, entries: list[Any]) -> Any:
        written = [
            UNSEEN
            if viewer is not None and not state.may_see(thing, slot, viewer)
            else mention(entry, NO_CARDS)
            if isinstance(entry, frozenset)
            else list(entry)
            if isinstance(entry, tuple)
            else entry
            for slot, entry in enumerate(entries)
        ]
        return written if thing.owner else written[0]

    def place(zone: Zone) -> Any:
        written = [write(cards, zone.stacked) for cards in state.places[zone.name]]
        return written if zone.owner else written[0]

    face_down = unseen if unseen & state.previous and rulebook.rules_of(r.FaceDown) else NO_CARDS
    position = {
        "hands": [write(hand) for hand in state.hands],
        "turn": state.turn,
        "table": write(state.loose, rulebook.table_is_stack),
        "builds": [
            {
                "cards": write(b.laid, rulebook.as_they_lie),
                "value": b.value,
                "bound": sorted(b.bound),
                "single": b.single,
            }
            for b in state.builds
        ],
        "stock": write(state.stock, stacked=True),
        "piles": [write(pile, rulebook.piles_are_stacks) for pile in state.piles],
        "last_taker": state.last_taker,
        "points": [{name: n for name, n in sheet.items() if n} for sheet in state.points],
        "over": state.over,
        "left": write(state.left),
        "totals": list(state.totals),
        "winner": state.winner,
        "round": state.round,
        "counters": {c.name: owned(c, state.counters[c.name]) for c in rulebook.counters},
        "turned": write(state.turned_up()) or None,
        "previous": write(state.previous, unseen=face_down) or None,
        "next": state.next,
        "aside": write(state.aside),
        "hidden": mention(state.hidden),
        "shown": mention(state.shown),
        "ready": state.ready,
        "steps": state.steps,
    }
    if_the_game_has_it = {
        "calls": {
            name: [
                UNSEEN if state.calls[name].secret and viewer not in (None, seat) else count
                for seat, count in enumerate(counts)
            ]
            for name, counts in state.called.items()
        },
        "places": {zone.name: place(zone) for zone in rulebook.zones},
        "variables": {v.name: owned(v, state.variables[v.name]) for v in rulebook.variables},
        "seen": [mention(cards) for cards in state.seen] if "seen" in keys else [],
        "wild": {_mention(*copies[c]): taken for c, taken in pack.wild.items() if c not in unseen},
        "skips": list(state.skips),
        "reversed": state.reversed,
        "deal": state.deal,
        "first_move": state.first_move,
    }
    position |= {key: value for key, value in if_the_game_has_it.items() if key in keys}
    return position | _results(state) | _questions(state, viewer)


def _results(state: State) -> Position:
    seats = {"won": state.won, "next_dealer": state.next_dealer}
    others = {
        "drawn": state.drawn,
        "lost": sorted(state.lost),
        "losers": sorted(state.losers),
        "last_deal": state.last_deal,
    }
    given: Position = {key: seat for key, seat in seats.items() if seat is not None}
    return given | {key: value for key, value in others.items() if value}


def _questions(state: State, viewer: int | None) -> Position:
    if not state.asked:
        return {}
    asked = [
        {"seat": seat, "calls": list(calls)} | ({"at_once": True} if at_once else {})
        for seat, calls, at_once in state.asked
    ]
    answers = [
        {"seat": seat, "call": state.text(move) if viewer in (None, seat) else UNSEEN}
        for seat, move in state.answers
    ]
    held = {"answers": answers} if answers else {}
    return {"asked": asked, "stage": state.stage, "mover": state.mover, **held}


def read_position(state: State, position: Mapping[str, Any]) -> None:
    """Fills a fresh state. It trusts the position's shape, and checks only its cards and names."""
    given = {key: value for key, value in position.items() if value is not None}
    _lay_out(state, given)
    _read_marks(state, given)
    for key in _AS_GIVEN:
        setattr(state, key, given.get(key, getattr(state, key)))
    for side, sheet in enumerate(given.get("points", ())):
        state.points[side] = dict(sheet)
    state.totals = list(given.get("totals") or state.totals)
    state.skips = list(given.get("skips") or state.skips)
    state.lost, state.losers = frozenset(given.get("lost", ())), frozenset(given.get("losers", ()))
    for name, number in _named(state, given, "counters", state.counters).items():
        state.counters[name] = [number] if isinstance(number, int) else list(number)
    for name, counts in _named(state, given, "calls", state.called).items():
        state.called[name] = list(counts)
    state.mover = given.get("turn", 0)
    for question in given.get("asked", ()):
        calls = _named(state, question, "calls", state.calls)
        declared = tuple(name for name in state.calls if name in calls)
        state.asked.append(Question(question["seat"], declared, question.get("at_once", False)))
    if state.asked:
        state.stage = given.get("stage", "after turn")
        state.mover = given.get("mover", state.asked[0].seat)
        state.answers = [(a["seat"], _answer(state, a["call"])) for a in given.get("answers", ())]


def _named(state: State, given: Mapping[str, Any], key: str, known: Iterable[str]) -> Any:
    for name in given.get(key, ()):
        if name not in known:
            raise ValueError(f"{state.rulebook.title} has no {key[:-1]} called {name!r}")
    return given.get(key, {})


def _lay_out(state: State, given: Mapping[str, Any]) -> None:
    pack, used = state.pack, set[Card]()

    def lay(text: str | Iterable[str] | None) -> list[Card]:
        cards = []
        for face in pack.read(text or ""):
            if not (free := pack.copies[face] - used):
                raise ValueError(f"the position holds {face} more often than the pack does")
            cards.append(min(free))
            used.add(min(free))
        return cards

    state.hands = [lay(hand) for hand in given["hands"]]
    state.loose = lay(given.get("table"))
    for build in given.get("builds", ()):
        cards = tuple(lay(build["cards"]))
        single = build.get("single", build["value"] in pack.totals(cards))
        state.builds.append(Heap(cards, build["value"], frozenset(build.get("bound", ())), single))
    state.stock = lay(given.get("stock"))
    for seat, pile in enumerate(given.get("piles", ())):
        state.pile(seat).extend(lay(pile))
    state.aside = frozenset(lay(given.get("aside")))
    state.turned = min(lay(given.get("turned")), default=None)
    places = _named(state, given, "places", state.places)
    for name, zone in state.zones.items():
        if name in places:
            state.places[name] = [lay(each) for each in _by_owner(zone, places[name])]


def _by_owner(thing: Variable | Zone, value: Any) -> list[Any]:
    return list(value) if thing.owner else [value]


def _read_marks(state: State, given: Mapping[str, Any]) -> None:
    """The keys that mention cards which lie elsewhere."""
    pack = state.pack
    by_mention = {  # copies were laid out in order, as the position lists them
        (face, number): card
        for face, copies in pack.copies.items()
        for number, card in enumerate(sorted(copies), start=1)
    }

    def mentioned(text: str | Iterable[str] | None) -> CardSet:
        words = " ".join([text] if isinstance(text, str) else text or ())
        cards: set[Card] = set()
        for word in words.replace(",", " ").split() if "#" in words else pack.read(words):
            written, _, number = word.partition("#")
            face, copy = pack.notation.card(written), int(number or 1)
            while not number and by_mention.get((face, copy)) in cards:
                copy += 1
            if (face, copy) not in by_mention:
                raise ValueError(f"the position mentions {face} more often than the pack holds it")
            cards.add(by_mention[face, copy])
        return frozenset(cards)

    def faces(key: str, likeliest: Iterable[Card]) -> CardSet:
        return pack.pick(pack.read(given.get(key, "")), [*sorted(likeliest), *pack.cards])

    state.hidden, state.shown = mentioned(given.get("hidden")), mentioned(given.get("shown"))
    state.seen = [mentioned(cards) for cards in given.get("seen", ())] or state.seen
    state.previous, state.left = faces("previous", state.hidden), faces("left", state.table())
    variables = _named(state, given, "variables", state.variables)
    for each in state.rulebook.variables:
        if each.name in variables:
            state.variables[each.name] = [
                tuple(entry) if each.queue else mentioned(entry) if each.kind == "cards" else entry
                for entry in _by_owner(each, variables[each.name])
            ]
    wild = {
        min(mentioned(card)): taken if isinstance(taken, int) else pack.notation.card(taken)
        for card, taken in given.get("wild", {}).items()
    }
    if wild:
        state.pack = pack.with_wild(wild)


def _answer(state: State, text: str) -> Move:
    """A held answer. Which copies it names is settled when it is made."""
    rulebook, pack = state.rulebook, state.pack
    _, name, *words = pack.notation.move(text).split()
    names = state.calls[name].names
    if names in ("rank", "suit"):
        codes = rulebook.rank_codes if names == "rank" else rulebook.suit_codes
        word = next(word for word, code in codes.items() if code == words[0])
        return Move(NO_CARDS, "call", call=name, word=word)
    value = int(words.pop(0)) if names in ("number", "build") else 0
    return Move(NO_CARDS, "call", value=value, call=name, named=pack.pick(words, pack.cards))
