"""Points for what another rule already rewards, so that both count."""

from functools import lru_cache
from typing import NamedTuple

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.essence import plain
from fishbook.dsl.check.reach import may_hold, tests_of
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import Edit, rule_key

_PILE = p.Held("pile", "player")


class Feat(NamedTuple):
    """What a rule gives points for, whatever their number.

    `cards` are those counted in the pile, or those that may be played; `named` has the tests of
    each term, such as `a sweep`.
    """

    occasion: object
    cards: frozenset[str]
    tests: frozenset[object]
    named: tuple[frozenset[object], ...] = ()


def _in_the_pile(cards: p.Cards) -> frozenset[str] | None:
    match cards:
        case p.Combine("both", kind, place) | p.Combine("both", place, kind) if place == _PILE:
            return fixed_faces(kind)
    return None


def _pile_feat(game: ResolvedGame, rule: r.Scoring) -> Feat | None:
    """`for ♦7`, `for each ♦7` and `if the pile holds ♦7` are one feat."""
    tests, cards = [*tests_of(rule.condition), *tests_of(rule.earned)], None
    match rule.points, rule.each, tests:
        case p.Constant(), each, _ if each:
            if (cards := fixed_faces(each)) is None:
                tests.append(p.Empty(each, denied=True))
        case p.Constant(), None, [p.Won(won) | p.Holds(p.Held("pile", "player"), won, None), *rest]:
            if len(fixed_faces(won) or ()) == 1:
                cards, tests = fixed_faces(won), rest
        case ((p.Count(counted) | p.Arithmetic("times", p.Constant(), p.Count(counted))), None, _):
            cards = _in_the_pile(counted) if zones(counted) == {"pile"} else None
            tests += [] if cards else [p.Empty(counted, denied=True)]
        case p.Constant(), _, _:
            pass
        case _ if not rule.earned:
            return None
    keys = frozenset(_key(game, test) for test in tests)
    return Feat("closing", cards or frozenset(), keys) if cards or keys else None


def _key(game: ResolvedGame, test: p.Condition) -> object:
    match test:
        case p.Most(rivals, fewest):
            return plain(p.Most(rivals[:1], fewest), game)
        case p.Leads(number, _, lowest):
            return plain(p.Leads(number, False, lowest), game)
        case p.HoldsAll(holder, cards) if holder == _PILE:
            return plain(p.Won(cards), game)
    return plain(test, game)


def _feat(game: ResolvedGame, rule: r.Rule) -> Feat | None:
    if isinstance(rule, r.Scoring):
        return _pile_feat(game, rule)
    if not isinstance(rule, r.Event) or not any(
        isinstance(each, r.Score | r.Deduct) and each.party == "player" for each in rule.effects
    ):
        return None
    cards, tests = frozenset[str](), tests_of(rule.condition)
    if isinstance(when := rule.condition, p.When) and fixed_faces(when.subject) is not None:
        cards = may_hold(game, when.subject)
        tests = [test for each in (when.doing, *when.provisos) for test in tests_of(each)]
    terms = [test for test in tests if isinstance(test, p.ConditionTerm)]
    named = tuple(frozenset(_key(game, test) for test in tests_of(term, True)) for term in terms)
    keys = frozenset(_key(game, each) for test in tests for each in tests_of(test, terms=True))
    counts = [each.points for each in rule.effects if isinstance(each, r.Score | r.Deduct)]
    if all(any(isinstance(part, p.Counted) for part in p.parts(each)) for each in counts):
        return None  # it pays out what has been kept, and sets no price of its own
    if not named and not all(isinstance(points, p.Constant) for points in counts):
        parts = p.parts(tuple(counts))
        keys |= {plain(each, game) for each in parts if isinstance(each, p.Count | p.Tally | p.Its)}
    return Feat((rule.moment, rule.ranges, rule.calls), cards, keys, named) if keys else None


def _overlaps(game: ResolvedGame, new: Feat, old: Feat) -> bool:
    """Whether a feat is, in the main, one that an inherited rule rewards."""
    if new.occasion != old.occasion:
        return False
    if (new.cards, new.tests) == (old.cards, old.tests):
        return True
    if new.occasion == "closing":
        ranks = {face.rank for face in game.pack.faces if face.text in new.cards & old.cards}
        kinds = [game.names.faces_where("rank", rank) for rank in ranks]
        is_of_a_kind = any(len(kind) > 1 and kind <= new.cards & old.cards for kind in kinds)
        is_general = game.all_faces in (new.cards, old.cards)
        is_listed = len(old.cards) <= 3 and bool(new.cards) and new.cards <= old.cards
        return new.tests == old.tests and ((is_of_a_kind and not is_general) or is_listed)
    is_the_feat = any(term <= new.tests for term in old.named) and new.tests <= old.tests
    is_wide = 2 * len(new.cards & old.cards) > len(old.cards) or not old.cards
    return is_wide and (is_the_feat or new.tests == old.tests)


def _is_named_after(said: Wording, old: Feat) -> bool:
    """As `sweep: when a Jack makes a sweep` is, beside another rule for sweeps."""
    names = (node for doing in said.nodes("doing") for node in doing.children)
    term = next((said.value(n) for n in names if n.value == rule_key(said.entry.name)), None)
    if not isinstance(term, p.ConditionTerm):
        return False
    return frozenset(_key(said.game, test) for test in tests_of(term, True)) in old.named


class _Rewards(NamedTuple):
    """Each rule's feat; the first rule for each feat; and the rules that some other may inherit."""

    feats: dict[Entry, Feat]
    first: dict[tuple[object, frozenset[str], frozenset[object]], Entry]
    inherited: list[Entry]


@lru_cache(maxsize=1)
def _rewards(game: ResolvedGame) -> _Rewards:
    feats = {entry: feat for entry, rule in game.rules.items() if (feat := _feat(game, rule))}
    first = {feat[:3]: entry for entry, feat in reversed(feats.items())}
    latest = max((entry.recency[:2] for entry in feats), default=(0, False))
    return _Rewards(feats, first, [entry for entry in feats if entry.recency[:2] < latest])


def _scored_twice(said: Wording) -> None:
    feats, first, inherited = _rewards(said.game)
    feat = feats.get(said.entry)
    if not feat or said.replaced or said.is_repeated or said.says("also|extra|more(?! than)"):
        return
    older = (each for each in inherited if each.recency[:2] < said.entry.recency[:2])
    rivals = (
        e for e in older if _overlaps(said.game, feat, feats[e]) or _is_named_after(said, feats[e])
    )
    if (other := next(rivals, first[feat[:3]])) is said.entry:
        return
    is_part = feat.occasion == "closing" and feat.cards < feats[other].cards
    gains = said.nodes("score", "deduct")
    start = gains[0].start if gains else max(said.source.lower().find("score"), 0)
    fixes = [
        _sparing(said, other) if is_part else said.in_place_of(other),
        said.same("on top of it", Edit(start, start, "also ")),
    ]
    note = other.note("this rule still stands")
    said.warn("scored-twice", None, fixes, [note], name=quoted(other.name))


def _sparing(said: Wording, other: Entry) -> Fix:
    """Takes this rule's cards out of a rule that scores others too."""
    old = said.of(other)
    theirs, own = old.tree.find("for_each"), said.tree.find("for_each", "for_all")
    if not (theirs and own):
        return said.in_place_of(other)
    edit = old.behind(theirs.children[0], f" except {nouns.as_one(said, own.children[0])}")
    line = f"{other.name}: {old.phrase(old.tree, [edit])}"
    return said.other(f"in place of what {quoted(other.name)} gives for them", above=[line])


CHECKS = (_scored_twice,)
