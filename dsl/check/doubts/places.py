"""Where the cards of a phrase are looked for."""

from collections.abc import Iterator
from itertools import chain

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import at_most, factors, is_placed, may_hold, tests_of
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.model import fixed_faces, is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_TAKEN, _PILE, _HAND, _TABLE = "in the cards taken", "in the pile", "in the hand", "on the table"
_ANYWHERE = "in the whole pack"
_OWN_HAND = p.Held("hand", "player")
_THAT = {"rank": p.Place("that rank"), "suit": p.Place("that suit")}
_VERBS = {"move_cards": "moves", "capture_cards": "captures", "show": "shows", "hide": "hides"}


def _with_places(said: Wording, node: Node, places: list[str]) -> Iterator[Fix]:
    last = node.children[-1] if node.kind == "list" else node
    if last is not node and last.kind == "kind" and last.children[-1].kind == "place":
        end = last.children[-2].end  # `Aces or Kings taken`
        yield said.other("for the whole list", said.ahead(node, "("), Edit(end, end, ")"))
        places = []
    for place in places:
        words = "taken" if place == _TAKEN and node.kind in ("NAME", "any_card") else place
        yield said.other(f"only those {place}", said.behind(node, f" {words}"))
    yield said.same("wherever they are", said.behind(node, f" {_ANYWHERE}"))


def _likely_places(rule: r.Rule | None) -> list[str]:
    match rule:
        case r.Event(condition=p.When() as when):
            if p.Flag("captures") in tests_of(when, terms=True):
                return [_TAKEN, _PILE, _TABLE]
            return [_TABLE, _HAND, _PILE]
        case r.Event(moment="dealt" | "turn" | "call") | r.Trail() | r.MayCall() | r.CallBan():
            return [_HAND, _TABLE, _PILE]
        case r.Event(moment="opening" | "after turn") | r.Ban(kind="trail" | "play"):
            return [_TABLE, _HAND, _PILE]
        case r.Take() | r.AlsoTake() | r.Preference() | r.Ban() | r.Build() | r.Duty():
            return [_TAKEN, _TABLE, _HAND]
        case r.Scoring() | r.Event(moment="end" | "after scoring"):
            return [_PILE, "in the piles", "in the cards left"]
    return [_PILE, _TAKEN, _HAND]


def likely_sources(said: Wording, effect: Node) -> list[str]:
    """Where an effect's cards are most often meant to come from."""
    goes = (effect.children[0].end, effect.end)
    if effect.kind in ("capture_cards", "hide") or said.says("pile", *goes):
        return [_TABLE, _HAND, "in the piles"]
    return [_HAND, _PILE if said.says("table", *goes) else _TABLE, _TAKEN]


def _counted_anywhere(said: Wording) -> None:
    for phrase in said.nodes("count_of", "tally_of", "is_in_state", "divides", "holds", "is"):
        node = phrase.children[-1 if phrase.kind == "tally_of" else 0]
        cards = said.cards(node)
        if not cards or is_placed(said.game, cards) or nouns.is_the_card(said, node):
            continue
        if phrase.kind == "tally_of" and _names_a_value(said, phrase, cards):
            continue
        if phrase.kind in ("holds", "is") and not _asks_of_some(said, phrase):
            continue
        fixes = _with_places(said, node, _likely_places(said.rule))
        said.warn("no-place", node, fixes, what="means all such cards in the whole pack")


def _asks_of_some(said: Wording, test: Node) -> bool:
    """`the cards hold an Ace` leaves out which cards. `that suit is red` is only about a kind."""
    node, other = test.children[0], said.cards(test.children[-1])
    is_some = said.before(node).word == "the" and nouns.is_plural(said, node)
    if node.kind == "place" or (test.kind == "is" and not is_some):
        return False
    return other is not None and not is_placed(said.game, other)


def _names_a_value(said: Wording, tally: Node, cards: p.Cards) -> bool:
    """As in `the highest value of that rank`, which is the same wherever they are."""
    if tally.children[0].words == "total":
        return at_most(said.game, cards) <= 1
    ranks = {face.rank for face in said.game.pack.faces if face.text in may_hold(said.game, cards)}
    of_a_rank = {p.Place("that rank"), p.Alike("rank"), p.Place("named")}
    return len(ranks) == 1 or not of_a_rank.isdisjoint(factors(cards))


def _moved_from_anywhere(said: Wording) -> None:
    rule = said.rule
    if not isinstance(rule, r.Event) or rule.moment == "before deal":
        return
    for effect in said.nodes(*_VERBS):
        node = effect.children[0]
        cards = said.cards(node)
        if not cards or is_placed(said.game, cards) or nouns.is_the_card(said, node):
            continue
        if _are_all_found(said, effect, cards):
            continue
        is_set_up = rule.moment in ("before hands", "opening") and effect.kind != "capture_cards"
        if is_set_up and _are_single_cards(said, node):
            continue
        places = likely_sources(said, effect)
        reach = "the piles" if effect.kind in ("show", "hide") else "the stock"
        what = f"{_VERBS[effect.kind]} them wherever they are, even in the hands and {reach}"
        said.warn("no-place", node, _with_places(said, node, places), what=what)


def _named_from_anywhere(said: Wording) -> None:
    """A call that names any card at all, which an event then moves."""
    naming, word = said.tree.find("names_cards"), said.entry.word
    cards = said.cards(naming.children[-1]) if naming else None
    if not (naming and word and cards) or is_placed(said.game, cards):
        return
    events = [
        e for e in said.game.rules.values() if isinstance(e, r.Event) and word.text in e.calls
    ]
    moves = (e for event in events for e in event.every_effect)
    if any(
        isinstance(e, r.MoveCards | r.CaptureCards) and e.cards == p.Place("named") for e in moves
    ):
        fixes = _with_places(said, naming.children[-1], [_HAND, _TABLE, _PILE])
        what = "may be a card anywhere, even in another hand or the stock"
        said.warn("no-place", naming.children[-1], fixes, what=what)


def _range_unused(said: Wording) -> None:
    """`a suit where the pile holds 5 cards` does not say `of that suit`."""
    for over in said.nodes("range"):
        ranging = said.parent(over)
        scope = said.tree if ranging.kind == "each" else ranging
        attribute = over.find("ATTRIBUTE")
        aspect = said.game.names.aspects.get(attribute.value) if attribute else over.words
        meaning = said.rule if ranging.kind == "each" else said.value(ranging)
        if aspect not in _THAT or _THAT[aspect] in p.parts(meaning):
            continue
        counts = [
            n for n in scope.walk() if n.kind in ("holds", "count_of", "tally_of", "has_most")
        ]
        if counts and not said.says("whatever their|once for each", scope.start, scope.end):
            word = " ".join(attribute.value) if attribute else aspect
            node = counts[0].children[-1]
            fixes = [
                said.other(f"only that {word}", *_narrowed(said, node, f"of that {word}")),
                said.same(f"every {word}", *_narrowed(said, node, f"whatever their {word}")),
            ]
            said.warn("range-unused", node, fixes, word=word)


def _narrowed(said: Wording, node: Node, words: str) -> list[Edit]:
    kind = nouns.core(node)
    if kind.kind == "list":
        return [said.ahead(kind, "("), said.behind(kind, f") {words}")]
    return [said.behind(kind, f" {words}")]


def _are_single_cards(said: Wording, node: Node) -> bool:
    each = [said.cards(item) for item in nouns.items(node)]
    return all(cards and at_most(said.game, cards) <= 1 for cards in each)


def _are_all_found(said: Wording, effect: Node, cards: p.Cards) -> bool:
    """Whether the effect's condition has just said where every one of them is."""
    game, wanted, part = said.game, set(factors(cards)), said.parent(said.parent(effect))
    conditions = [said.value(each.children[0]) for each in part.children if each.kind == "if"]
    if said.tree.children[0].kind == "move" and (
        played := said.cards(said.tree.children[0].children[0])
    ):
        conditions.append(
            p.Among(played, p.Place("played")) if at_most(game, played) <= 1 else None
        )
    tests = (tests_of(each, terms=True) for each in conditions if isinstance(each, p.Condition))
    for test in chain.from_iterable(tests):
        match test:
            case p.HoldsAll(_, found) | p.Among(found, _) if set(factors(found)) == wanted:
                return True
            case p.Holds(_, found, amount) if set(factors(found)) == wanted:
                how, number = amount or (">=", 1)
                if how in ("==", ">=") and number >= at_most(game, cards):
                    return True
    return False


def _narrowed_after(said: Wording, node: Node) -> Iterator[Node]:
    """The phrases that end in a place which could be taken for this node's own."""
    inner = node
    for outer in said.around(node):
        if outer.kind not in ("kind", "within", "except"):
            return
        later = [said.cards(child) for child in outer.children if child.start >= inner.end]
        if outer.kind != "except" and any(each and is_placed(said.game, each) for each in later):
            yield outer
        inner = outer


def _picked_before_narrowing(said: Wording) -> None:
    """`the first 2 Aces in the hand` picks two Aces of the pack, and then looks in the hand."""
    for node in said.nodes("first", "run", "like"):
        word = node.children[-1]
        cards, whole = said.cards(word), next(_narrowed_after(said, node), None)
        if not (cards and whole) or is_placed(said.game, cards):
            continue
        later = [each for each in said.parent(node).children if each.start >= node.end]
        runs_on = said.parent(node).kind == "kind" and later and later[0].kind != "of"
        if node.kind == "like" and (word.kind == "place" or runs_on):
            continue
        inside = Edit(said.start(word), said.start(word), "("), said.behind(whole, ")")
        fixes = [said.other("look only there", *inside)]
        if node.kind == "first" and is_any_card(cards):
            count, place = said.text(node.children[0]), nouns.bare(said, whole.children[-1])
            top = f"the top {count} cards of the {place.removeprefix('of ').removeprefix('the ')}"
            fixes.insert(0, said.other("from the top", said.put(whole, top)))
        same = said.put(word, f"({said.phrase(word)} {_ANYWHERE})")
        said.warn("place-comes-later", node, [*fixes, said.same("look in the whole pack", same)])


def _first_of_a_stack(said: Wording) -> None:
    for node in said.nodes("first"):
        count, word = node.children
        cards = said.cards(word)
        if cards and zones(cards) == {"stock"} and not said.says("by rank", word.end, node.end):
            what = said.phrase(word)
            top = said.put(node, f"the top {said.text(count)} of {what}")
            same = said.put(word, f"{what if word.kind == 'brackets' else f'({what})'} by rank")
            fixes = [said.other("from the top", top), said.same("the lowest by rank", same)]
            said.warn("first-by-rank", node, fixes)


def _place_for_the_list(said: Wording) -> None:
    """In `it and the Aces in the hand`, "in the hand" is said of `it` too."""
    for node in said.nodes("within"):
        listed, place = node.children
        if listed.kind != "list":
            continue
        *earlier, last = listed.children
        placed = [each for each in earlier if (c := said.cards(each)) and is_placed(said.game, c)]
        own = said.cards(last)
        if placed and own and not is_placed(said.game, own):
            alone = said.other("only for the last", said.ahead(last, "("), said.behind(node, ")"))
            all_ = said.same(
                "for the whole list",
                said.ahead(listed, "("),
                *nouns.with_or(said, listed),
                said.behind(listed, ")"),
            )
            words = said.source[listed.end : node.end].strip()
            fields = {"place": words, "first": said.phrase(placed[0])}
            said.warn("place-for-the-list", place, [alone, all_], (), **fields)


def _counts_the_card_played(said: Wording) -> None:
    rule = said.rule
    place: p.Cards
    if isinstance(rule, r.Take | r.Trail | r.Ban | r.Build | r.AlsoTake | r.FaceDown):
        subject, place, rest = rule.subject, _OWN_HAND, "the rest of the hand"
    elif isinstance(rule, r.Event) and isinstance(rule.condition, p.When):
        subject, place, rest = rule.condition.subject, p.Place("table"), "(the table except it)"
        if p.Flag("trails") not in tests_of(rule.condition):
            return
    else:
        return
    if any(isinstance(part, p.Offered) or part == p.Flag("turned") for part in p.parts(rule)):
        return
    for test in said.nodes("holds", "is_in_state"):
        node, meaning = test.children[0], said.value(test)
        if node.kind not in ("held", "place") or said.cards(node) != place:
            continue
        if any(outer.kind in ("there_is", "count_where") for outer in said.around(test)):
            continue
        if isinstance(meaning, p.Holds) and meaning.amount in (None, ("==", 0)):
            is_sure = _surely_holds(said, meaning.cards, subject)
        else:
            is_sure = isinstance(meaning, p.Empty) and isinstance(place, p.Held)
        if is_sure:
            _warn_of_the_card_played(said, node, "hand" if place == _OWN_HAND else "table", rest)


def _builds_for_itself(said: Wording) -> None:
    if not (isinstance(said.rule, r.BuildsFor) and said.rule.cards == _OWN_HAND):
        return
    ways = [rule for rule in said.game.rules.values() if isinstance(rule, r.Build)]
    keeps_its_value = any(way.groups or way.how in ("add", "add loose", "alone") for way in ways)
    for node in said.nodes("held") if keeps_its_value else ():
        if said.parent(node).kind != "whole":
            _warn_of_the_card_played(said, node, "hand", "the rest of the hand")


def _warn_of_the_card_played(said: Wording, node: Node, place: str, rest: str) -> None:
    others = said.other("leave it out", said.put(node, rest))
    same = said.same("count it", said.put(node, f"the whole {place}"))
    said.warn("counts-itself", node, [others, same], place=place)


def _surely_holds(said: Wording, cards: p.Cards, subject: p.Cards) -> bool:
    """Whether the card played is always among these."""
    if any(isinstance(part, p.Combine) and part.how == "except" for part in p.parts(cards)):
        return False
    played = may_hold(said.game, subject)
    return all(
        each in (p.Alike("rank"), p.Alike("suit"), p.OfItsValue())
        or played <= (fixed_faces(each) or frozenset())
        for each in factors(cards)
    )


def _stock_unshown(said: Wording) -> None:
    effects = said.rule.every_effect if isinstance(said.rule, r.Event) else ()
    shows = [effect for effect in effects if isinstance(effect, r.Reveal) and effect.shown]
    for node, effect in zip(said.nodes("show"), shows, strict=False):
        if zones(effect.cards) == {"stock"} and not effect.stock:
            fix = said.other("show them", said.behind(node, " even in the stock"))
            said.warn("stock-unshown", node, [fix])


def _in_another_pile(said: Wording) -> None:
    """A `score` rule's `for` looks only in the side's own pile."""
    reward, rule = said.tree.find("for_each"), said.rule
    if not (reward and isinstance(rule, r.Scoring) and rule.each):
        return
    if any(
        (isinstance(each, p.Held) and each.seat in ("next player", "previous player"))
        or (isinstance(each, p.Gathered) and each.party in ("each opponent", "each other side"))
        for each in factors(rule.each)
    ):
        points, node = said.tree.children[0], reward.children[0]
        cards = said.phrase(node, nouns.in_the_plural(said, node, ""))
        counted = f"{said.amount(points)} times the number of {cards}"
        fix = said.other("count them there", Edit(said.start(points), reward.end, counted))
        said.warn("own-pile-only", node, [fix])


CHECKS = (
    _counted_anywhere, _moved_from_anywhere, _named_from_anywhere, _range_unused,
    _picked_before_narrowing, _first_of_a_stack, _place_for_the_list, _counts_the_card_played,
    _builds_for_itself, _stock_unshown, _in_another_pile,
)  # fmt: skip
