"""Running worked examples against a generated module."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model import Example, ExampleStep, Rulebook
from fishbook.dsl.span import Span
from fishbook.harness.cases import Key, describe, in_words, indented, list_moves, place_line
from fishbook.harness.verify.shelf import GameUnderTest

_WHEN_LEFT_OUT: dict[str, Any] = {
    **dict.fromkeys(("aside", "hidden", "shown", "turned"), ""),
    **dict.fromkeys(("next", "won", "next_dealer", "stage", "mover")),
    **dict.fromkeys(("reversed", "drawn", "last_deal"), False),
    **dict.fromkeys(("lost", "losers", "asked", "answers"), ()),
    "wild": {},
}


class Miss(NamedTuple):
    expected: str
    found: str


class Shortfall(NamedTuple):
    """The first line of an example that does not hold, and the position there, if play began."""

    span: Span
    miss: Miss
    position: Mapping[str, Any] | None


class Sitting:
    """Where an example is played: by default on its own, as the first deal of a match."""

    def __init__(self, game: GameUnderTest) -> None:
        self.game = game

    def start(self, example: Example) -> Any:
        if example.position is not None:
            return self.game.module.Deal.from_position(example.position)
        return self.game.module.Deal(example.players, deck=list(example.deck or ()))

    def match(self, deal: Any) -> Any:
        return self.game.as_match(deal)


def run_example(
    game: GameUnderTest, example: Example, what: str = "example", sitting: Sitting | None = None
) -> Diagnostic | None:
    """The example's fault, if it has one. `game` is under the example's readings.

    That is its first line that does not hold; or if it is known not to hold yet, that it does.
    """
    failure = _first_failure(game, example, what, sitting)
    if not example.pending:
        return failure
    message = f'the example "{example.name}" holds, though it is marked as not holding yet'
    hint = "If the rules now say what it shows, take the mark away."
    return None if failure else Diagnostic(example.span, message, hint, "example-holds")


def _first_failure(
    game: GameUnderTest, example: Example, what: str, sitting: Sitting | None
) -> Diagnostic | None:
    short = shortfall(game, example, sitting)
    if short is None:
        return None
    if isinstance(short, ValueError):
        return Diagnostic(example.span, f"this {what} cannot start: {short}", code=f"bad-{what}")
    found = short.miss.found.replace("\n", "\n          ")
    lines = [f"expected: {short.miss.expected}", f"found:    {found}"]
    if short.position:
        lines += ["in this position:", *indented(describe(game.rulebook, short.position))]
    title = f'the {what} "{example.name}"' if example.name else f"this {what}"
    return Diagnostic(short.span, f"{title} fails", "\n".join(lines), f"failed-{what}")


def shortfall(
    game: GameUnderTest, example: Example, sitting: Sitting | None = None
) -> Shortfall | ValueError | None:
    """Where the example fails, if it does; or the error, if its position is a faulty one."""
    module, sitting = game.module, sitting or Sitting(game)
    try:
        deal = sitting.start(example)
    except module.RulesError as error:
        return Shortfall(example.span, Miss("play can start", str(error)), error.position)
    except ValueError as error:
        if example.position is not None:
            return error
        others = [step for step in example.steps if (step.kind, step.value) != ("thrown in", True)]
        if others or not example.steps:
            span = others[0].span if others else example.span
            return Shortfall(span, Miss("the deal stands", str(error)), None)
        return None
    for step in example.steps:
        before = deal.position()
        try:
            miss = _take_step(sitting, deal, step)
        except module.RulesError as error:
            miss = Miss("play can go on", str(error))
        if miss:
            return Shortfall(step.span, miss, before)
    return None


def _take_step(sitting: Sitting, deal: Any, step: ExampleStep) -> Miss | None:
    game, wanted = sitting.game, step.value
    match step.kind:
        case "play":
            return _try_move(game, deal, wanted, legal=True)
        case "legal" | "illegal":
            return _try_move(game, deal.copy(), wanted, legal=step.kind == "legal")
        case "moves":
            return _compare_moves(game, deal, wanted)
        case "scores":
            miss = _compare("scores are", list(wanted), list(deal.scores()))
            return miss and Miss(miss.expected, miss.found + _itemised(deal.score_sheet()))
        case "sheet":
            name, numbers = wanted
            given = [sheet.get(name, 0) for sheet in deal.score_sheet()]
            return _compare(f"{name} scores", list(numbers), given)
        case "over":
            return _compare_state("the deal is", "over", wanted, deal.over)
        case "cannot play":
            allowed = wanted in game.module.PLAYERS
            return Miss(f"{wanted} cannot play", f"{wanted} can play") if allowed else None
        case "thrown in":
            return _compare_state("the deal is", "thrown in", wanted, False)
        case "match over":
            return _compare_state("the match is", "over", wanted, sitting.match(deal).over)
        case "winners":
            return _compare("winners are", sorted(wanted), list(sitting.match(deal).winners))
        case "totals":
            return _compare("totals are", list(wanted), list(sitting.match(deal).totals))
        case "deal winners":
            return _compare("deal winners are", sorted(wanted), list(deal.winners))
        case "position":
            return _compare_place(game.rulebook, deal.position(), *wanted)
        case "sees" | "does not see":
            seat, cards = wanted
            seen = cards_in(deal.view(seat))
            sees = step.kind == "sees"
            wrong = [card for card in _words(cards) if (card in seen) != sees]
            if not wrong:
                return None
            expected = f"seat {seat} {step.kind} {' '.join(_words(cards))}"
            return Miss(expected, f"it {'does not see' if sees else 'sees'} {' '.join(wrong)}")


def _on_offer(game: GameUnderTest, deal: Any) -> list[str]:
    return [game.reference.pack.notation.move(str(move)) for move in deal.legal_moves()]


def _try_move(game: GameUnderTest, deal: Any, move: str, legal: bool) -> Miss | None:
    """Both the list of moves and `play` must give the verdict."""
    expected = f"{move} is {'legal' if legal else 'illegal'}"
    offered = None
    with suppress(game.module.RulesError):  # there may be too many to list, or none
        offered = _on_offer(game, deal)
    try:
        deal.play(move)
        refusal = None
    except game.module.IllegalMove as error:
        refusal = str(error)
    if offered is None:
        found = refusal or "it is legal"
        return None if legal == (refusal is None) else Miss(expected, found)
    if (move in offered) == (refusal is None) == legal:
        return None
    if move in offered and refusal is not None:
        return Miss(expected, f"it is among the legal moves, yet `play` refuses it: {refusal}")
    if move not in offered and refusal is None:
        return Miss(expected, "it is not among the legal moves, yet `play` accepts it")
    if legal:
        return Miss(expected, f"{refusal}\nthe moves are {list_moves(offered)}")
    return Miss(expected, "it is legal")


def _compare_moves(game: GameUnderTest, deal: Any, wanted: tuple[str, ...]) -> Miss | None:
    offered = _on_offer(game, deal)
    lines = [f"moves are {list_moves(offered)}"]
    if missing := sorted(set(wanted) - set(offered)):
        lines.append(f"missing: {list_moves(missing)}")
    if extra := sorted((Counter(offered) - Counter(set(wanted))).elements()):
        lines.append(f"extra: {list_moves(extra)}")
    if not missing and not extra:
        return None
    return Miss(f"moves are {list_moves(wanted)}", "\n".join(lines))


def _compare(words: str, wanted: Any, given: Any) -> Miss | None:
    if wanted == given:
        return None
    return Miss(f"{words} {in_words(wanted)}", f"{words} {in_words(given)}")


def _compare_state(words: str, state: str, wanted: bool, given: bool) -> Miss | None:
    return _compare(words, "not " * (not wanted) + state, "not " * (not given) + state)


def _itemised(sheets: list[dict[str, int]]) -> str:
    names = dict.fromkeys(name for sheet in sheets for name in sheet)
    return "".join(
        f"\n{name} scores {in_words([sheet.get(name, 0) for sheet in sheets])}" for name in names
    )


def _compare_place(
    rulebook: Rulebook, position: Mapping[str, Any], key: Key, wanted: Any
) -> Miss | None:
    given = {**_WHEN_LEFT_OUT, "totals": [0] * len(position["points"]), **position}
    if isinstance(key, tuple):
        found = given[key[0]][key[1]]
    elif key in given:
        found = given[key]
    else:
        unkept = "no rule of this game needs it, so it is not kept"
        return Miss(place_line(rulebook, key, wanted), unkept)
    if key == "piles":
        players = len(position["hands"])
        wanted, found = (whole_piles(rulebook, piles, players) for piles in (wanted, found))
    if _plain(wanted) == _plain(found):
        return None
    return Miss(place_line(rulebook, key, wanted), place_line(rulebook, key, found))


def whole_piles(rulebook: Rulebook, piles: list[str], players: int) -> list[str]:
    """Piles by seat or by side, with those that partners share put together."""
    order = {face.text: index for index, face in enumerate(rulebook.pack)}
    owners = range(players) if rulebook.own_piles else rulebook.seating(players)
    joined: list[list[str]] = [[] for _ in set(owners)]
    for owner, pile in zip(owners, piles, strict=False):
        joined[owner] += pile.split()
    if not rulebook.piles_are_stacks:
        joined = [sorted(pile, key=lambda card: order.get(card, len(order))) for pile in joined]
    return [" ".join(pile) for pile in joined]


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return "" if value is None else value


def _words(cards: Any) -> list[str]:
    return cards.split() if isinstance(cards, str) else list(cards)


def cards_in(position: Mapping[str, Any]) -> list[str]:
    """Every card that has a place in a position or a view."""
    places = [*position["hands"], *position.get("piles", ())]
    places += [build["cards"] for build in position.get("builds", ())]
    places += [position.get(key) or "" for key in ("table", "stock", "aside", "turned")]
    for cards in position.get("places", {}).values():
        places += [cards] if isinstance(cards, str) else cards
    return " ".join(places).split()
