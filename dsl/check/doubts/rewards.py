"""Points for what another rule already rewards, so that both count."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeGuard

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import IN_PLAIN_WORDS, Wording
from fishbook.dsl.check.essence import plain
from fishbook.dsl.check.reach import may_hold, tests_of
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import Edit, Key, renaming, rule_key

_ON_TOP = re.compile(r"(?<![\w-])(?:also|extra|more(?!\s+than))(?![\w-])", re.IGNORECASE)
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


def _price(rule: r.Rule | None) -> p.Number | None:
    """The fixed points that a rule gives, if that is all it does."""
    match rule:
        case r.Scoring(points=p.Constant() as points):
            return points
        case r.Event(effects=(r.Score(p.Constant() as points, "player"),), otherwise=()):
            return points
    return None


def _reprices_part(game: ResolvedGame, entry: Entry, other: Entry) -> bool:
    """Whether a rule puts another price on some of the cards, or occasions, of an inherited one."""
    feats = _rewards(game).feats
    new, old = feats[entry], feats[other]
    price, usual = _price(game.rules[entry]), _price(game.rules[other])
    if not price or not usual or price == usual or new.occasion != old.occasion:
        return False
    if new.occasion == "closing":
        return bool(new.cards) and new.cards < old.cards < game.all_faces and new.tests == old.tests
    is_the_feat = any(term <= new.tests for term in old.named)
    return is_the_feat and bool(new.cards & old.cards) and not _excludes(game, other, entry)


def _excludes(game: ResolvedGame, old: Entry, new: Entry) -> bool:
    """Whether one rule is for just what the other excepts."""
    theirs, own = (tests_of(getattr(game.rules[e], "condition", None)) for e in (old, new))
    barred = {test.condition for test in theirs if isinstance(test, p.Not)}
    asked = {each for test in own for each in tests_of(test, terms=True)}
    return any({*tests_of(each, terms=True)} <= asked for each in barred)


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


def _comes_to_cover(said: Wording, other: Entry) -> bool:
    """Whether a rule that replaces one for a feat now takes in the cards left to another."""
    feats, replaced = _rewards(said.game).feats, said.replaced
    if not replaced or not replaced.tree or not isinstance(said.rule, r.Event):
        return False
    new, old, moment = feats[said.entry], feats[other], replaced.tree.children[0]
    before = said.of(replaced).cards(moment.children[0]) if moment.kind == "move" else None
    is_same_feat = new.occasion == old.occasion and not {*new.named}.isdisjoint(old.named)
    gained = new.cards - may_hold(said.game, before) if before else frozenset()
    return is_same_feat and bool(old.cards) and old.cards <= gained


def _scored_twice(said: Wording) -> None:
    game = said.game
    feats, first, inherited = _rewards(game)
    feat = feats.get(said.entry)
    if not feat or said.is_repeated or _ON_TOP.search(f"{said.source} {said.entry.written.text}"):
        return
    older = [each for each in inherited if each.recency[:2] < said.entry.recency[:2]]
    if said.replaced:
        other = next((e for e in older if _comes_to_cover(said, e)), said.entry)
    else:
        rivals = (
            e for e in older if _overlaps(game, feat, feats[e]) or _is_named_after(said, feats[e])
        )
        parted = (each for each in older if _reprices_part(game, said.entry, each))
        other = next(chain(rivals, parted), first[feat[:3]])
    if other is said.entry:
        return
    if said.replaced:
        rather = said.other(f"in place of {quoted(other.name)}", above=[f"drop {other.name}"])
    elif feat.occasion == "closing":
        is_part = feat.cards < feats[other].cards
        rather = _sparing(said, other) if is_part else said.in_place_of(other)
    else:
        is_whole = _overlaps(game, feat, feats[other]) or _is_named_after(said, feats[other])
        rather = said.in_place_of(other) if is_whole else _excepting(said, other)
    gains = said.nodes("score", "deduct")
    start = gains[0].start if gains else max(said.source.lower().find("score"), 0)
    fixes = [rather, said.same("on top of it", Edit(start, start, "also "))]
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


def _excepting(said: Wording, other: Entry) -> Fix:
    """Takes this rule's occasions out of a rule that scores others too."""
    old, subject = said.of(other), said.tree.children[0].children[:1]
    effects = old.tree.find("effects")
    theirs = {(n.kind, old.phrase(n)) for n in (*old.tree.children, *old.tree.children[0].children)}
    own = [n for n in (*subject, *said.tree.children) if (n.kind, said.phrase(n)) not in theirs]
    tests = [f"it is {said.phrase(n)}" for n in subject if n in own and n.kind != "any_card"]
    tests += [said.phrase(node.children[0]) for node in own if node.kind == "if"]
    if not effects or not tests or any(node.kind == "unless" for node in own):
        return said.in_place_of(other)
    case = " and ".join(f"({test})" if tests[1:] and " or " in test else test for test in tests)
    edit = Edit(effects.start, effects.start, f"unless {case}, ")
    line = f"{other.name}: {old.phrase(old.tree, [edit])}"
    return said.other(f"in place of what {quoted(other.name)} gives then", above=[line])


def _special_case_left(said: Wording) -> None:
    """`a sweep is worth 15` says nothing of `sweep by a Jack`, which gave as much."""
    old, price, key = said.replaced, _price(said.rule), rule_key(said.entry.name)
    if not (old and old.tree and price and said.entry.statement.original):
        return
    before, now = said.of(old).nodes("score"), said.nodes("score")
    if len(before) != 1 or not now or (usual := said.of(old).value(before[0].children[0])) == price:
        return
    for other in _rewards(said.game).inherited:
        theirs = said.of(other)
        is_kin = rule_key(other.name)[: len(key)] == key and other is not said.entry
        if is_kin and usual and _price(theirs.rule) == usual and (gains := theirs.nodes("score")):
            edit = theirs.put(gains[0].children[0], said.text(now[0].children[0]))
            _left_behind(said, other, edit)


def _sweeps_unlike(said: Wording) -> None:
    """`Queens clear the table like Jacks` leaves a Queen the points that a Jack is denied."""
    rule, game = said.rule, said.game
    if not (_clears(rule) and said.entry.statement.original and said.wrote("like|as an?")):
        return
    cards = {e: may_hold(game, each.subject) for e, each in game.rules.items() if _clears(each)}
    own = cards.pop(said.entry)
    for other, feat in _rewards(game).feats.items():
        is_denied = any(feat.cards.isdisjoint(each) for each in cards.values())
        is_left = other.recency[:2] < said.entry.recency[:2] and feat.named and own & feat.cards
        if is_denied and is_left and (do := said.of(other).tree.find("effects")):
            proviso = f"unless it is {said.phrase(said.tree.children[0])}, "
            _left_behind(said, other, Edit(do.start, do.start, proviso))


def _clears(rule: r.Rule | None) -> TypeGuard[r.Take]:
    return isinstance(rule, r.Take) and rule.pool == p.Place("table") and not rule.condition


def _left_behind(said: Wording, other: Entry, edit: Edit) -> None:
    theirs = said.of(other)
    lines = said.restated([(other, theirs.phrase(theirs.tree, [edit]))])
    fixes = [
        said.other(f"change {quoted(other.name)} too", IN_PLAIN_WORDS, below=lines),
        said.same("leave it", IN_PLAIN_WORDS),
    ]
    note = other.note("this rule still stands")
    said.warn("left-behind", None, fixes, [note], name=quoted(other.name))


def _name_taken(said: Wording) -> None:
    """A rule for moves that happens to have the name of a score puts an end to that score."""
    old = said.replaced
    is_for_moves = isinstance(said.rule, r.Take | r.Build | r.Ban | r.Duty | r.Preference)
    if not (is_for_moves and old and old.tree and said.of(old).nodes("closing", "score")):
        return
    renamed = renaming(said.entry.statement, f"{old.name} in play")
    fixes = [
        said.other(f"beside {quoted(old.name)}", renamed),
        said.other("in place of it, as now", renamed, above=[f"drop {old.name}"]),
    ]
    said.warn("name-taken", None, fixes, [old.note("this rule is replaced")], name=quoted(old.name))


def _table_of_its_own(said: Wording) -> None:
    """`towards primiera` starts a new table, and the rule of that name goes by another."""
    towards = said.tree.find("towards")
    if not towards:
        return
    game, scale = said.game, towards.children[0]
    entries = [each for each in game.names.rules.entries if each.tree]
    if any(scale.value in _scales(said.of(each)) for each in entries if each.scale != scale.value):
        return
    for entry in (each for each in entries if rule_key(each.name) == scale.value):
        for used in sorted(_scales(said.of(entry)) - {("value",), scale.value})[:1]:
            name = game.names.layers.vocabulary.scales[used].text
            fix = said.other(f"the table that {quoted(entry.name)} goes by", said.put(scale, name))
            said.warn("idle-table", scale, [fix], name=quoted(entry.name), word=quoted(name))
            return


def _scales(said: Wording) -> set[Key]:
    """The tables of values that a rule goes by, through its terms too."""
    rules = [said]
    for rule in rules:  # grows, by each term once
        for term in filter(None, map(rule.definition, rule.nodes("NAME"))):
            rules += [term] if all(term.entry is not each.entry for each in rules) else []
    return {node.value for rule in rules for node in rule.nodes("SCALE")}


CHECKS = (_scored_twice, _special_case_left, _sweeps_unlike, _name_taken, _table_of_its_own)
