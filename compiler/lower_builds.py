"""Lowers the rules for building."""

from fishbook.compiler import tallies
from fishbook.compiler.draft import Draft, under
from fishbook.compiler.foresight import looks_at_taken, takes_one_card, values_that_make
from fishbook.compiler.lower_captures import move_scope
from fishbook.compiler.lower_phrases import Scope, nest
from fishbook.compiler.searches import at_most, too_many_moves
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban, Build, BuildsFor

BUILDS = '''
@cached
def playing_values(cards: Cards) -> Ints:
    found: Ints = []
    while cards:
        extend(found, $playing_values[lowest(cards)])
        cards &= cards - 1
    return distinct(found)

@cached
def joins(loose: Cards, lacking: int, value: int) -> Sets:
    """The loose cards that can supply what a group lacks, and then any groups of this value."""
    found: Sets = []
    if lacking == 0:
        append(found, 0)
        extend(found, several_groups(loose, value))
        return found
    for first in groups(loose, lacking):
        append(found, first)
        for more in several_groups(loose & ~first, value):
            append(found, first | more)
        if len(found) > 2 * MOST_MOVES:
            found = distinct(found)
            if len(found) > MOST_MOVES:
                fail($too_many)
    return distinct(found)

def add_builds(moves: Moves, seat: int, card: int) -> None:
    loose = self.table & ~self.built
    find_shape(loose)
    $candidates
    for value in values:
        if $before_search:
            found: Sets = []
            for own in $values[card]:
                $listings
            if found and $after_search:
                for taken in distinct(found) if len(found) > 1 else found:
                    if not build_ban(seat, card, taken, value):
                        append(moves, move(card, taken, value))
                if len(moves) > MOST_MOVES:
                    fail($too_many)

def build_under(cards: Cards) -> int:
    """The first build that has any of these cards, or -1."""
    for build in range(len(self.builds)):
        if self.builds[build] & cards:
            return build
    return -1

def may_build(seat: int, card: int, taken: Cards, value: int) -> bool:
    build = build_under(taken)
    loose = taken & ~self.built
    if build >= 0 and taken ^ loose != self.builds[build]:
        return False
    for own in $values[card]:
        $tests
    return False

def build_objection(seat: int, card: int, taken: Cards, value: int) -> Reason:
    if not $builds or not may_build(seat, card, taken, value):
        return $not_allowed
    $unnamed
    ban = value_ban(seat, card, 0, value)
    if ban:
        return ban
    return build_ban(seat, card, taken, value)

def make_build(seat: int, card: int, taken: Cards, value: int) -> None:
    heap = taken | bit(card)
    build = build_under(taken)
    if build < 0:
        single = adds_up(heap, value)
        if count(taken) == 1:
            for own in $values[card]:
                if taken & $worth(value + own):
                    single = True
        append(self.builds, heap)
        append(self.build_values, value)
        append(self.build_bound, 1 << seat)
        append(self.build_single, 1 if single else 0)
    else:
        changed = value != self.build_values[build]
        if not changed or taken != self.builds[build]:
            self.build_single[build] = 0
        if changed or $last_builder_only:
            self.build_bound[build] = 0
        self.build_bound[build] |= 1 << seat
        self.builds[build] = heap
        self.build_values[build] = value
    self.built |= heap
    self.table |= heap

def break_builds(cards: Cards) -> None:
    """Forgets every build that has any of these cards."""
    while cards & self.built:
        build = build_under(cards)
        self.built ^= self.builds[build]
        lay(self.builds[build] & ~cards)
        remove_at(self.builds, build)
        remove_at(self.build_values, build)
        remove_at(self.build_bound, build)
        remove_at(self.build_single, build)
'''

FITS = {
    "raise": "self.build_values[build] + own == value",
    "lower": "self.build_values[build] - own == value",
    "add": "self.build_values[build] == value and own <= value",
}
"""For each way to play on a build, when the card's value suits it."""
FORMER = {"raise": "value - own", "lower": "value + own", "add": "value"}


def define_builds(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    rules = rulebook.rules_of(Build)
    wanted = [
        (move_scope(draft, rule.origin, taken="0").cards(rule.cards), rule.origin)
        for rule in rulebook.rules_of(BuildsFor)
    ]
    sets = [cards for cards, _ in wanted] or [draft.cards("all", layout.pack)]
    playable = tallies.worth(draft, p.PLAYING_VALUE)
    refusals = [draft.forbidden_by(origin) for _, origin in wanted] or [
        draft.reason("no such value", "no card in the pack is played for that value")
    ]
    lists = None if wanted else values_not_banned(draft)
    # Values that a ban has already sifted are nearly all allowed, so that test can wait.
    tests = [f"{cards} & {playable}(value)" for cards in (sets if lists else sets[1:])]
    allowed = " and ".join([*tests, "not value_ban(seat, card, 0, value)"])
    top = max(layout.by_value(p.PLAYING_VALUE), default=0)
    reach = draft.constant("build_reach", "sets", (at_most(draft, n) for n in range(top + 1)))
    draft.define(
        BUILDS,
        builds=bool(rules),
        values=draft.values(p.VALUE),
        playing_values=draft.values(p.PLAYING_VALUE),
        worth=tallies.worth(draft, p.VALUE),
        candidates=candidates(lists or [f"playing_values({sets[0]})"]),
        before_search=f"value > 0 and value <= {top}" if lists else allowed,
        after_search=allowed if lists else True,
        listings=[listing(draft, rule, reach) for rule in rules],
        tests=[test(draft, rule) for rule in rules],
        not_allowed=draft.not_allowed("no build", "that build", (rule.origin for rule in rules)),
        unnamed=[
            under(f"if not {cards} & {playable}(value)", f"return {refusal}")
            for cards, refusal in zip(sets, refusals, strict=True)
        ],
        last_builder_only=rulebook.last_builder_only,
        too_many=too_many_moves(draft),
    )


def values_not_banned(draft: Draft) -> list[str] | None:
    for ban in draft.rulebook.rules_of(Ban):
        if ban.kind in ("build", "play") and draft.layout.fixed(ban.subject) == draft.layout.pack:
            scope = move_scope(draft, ban.origin, taken="1")
            if lists := values_that_make(scope, ban.condition, False):
                return lists
    return None


def candidates(lists: list[str]) -> list[str]:
    """Steps that put the values worth trying in `values`."""
    if len(lists) == 1 and lists[0].startswith("playing_values"):
        return [f"values = {lists[0]}"]
    gathering = [f"extend(values, {each})" for each in lists]
    return ["values: Ints = []", *gathering, "values = distinct(values)"]


def listing(draft: Draft, rule: Build, reach: str) -> str:
    """Steps that add to `found` the table cards that `card`, as `own`, can build `value` on."""
    scope = move_scope(draft, rule.origin, value="value").given(build="build")
    heads = [f"if {scope.is_played(rule.subject)}"]
    base, pool, lacking = "0", "loose", "0"
    worth = by_value_or_sum(draft)
    if rule.how == "start" and takes_one_card(rule.condition):
        return draft.note(rule.origin) + "\n" + start_on_one_card(scope, rule, worth)
    if rule.how in FITS:
        heads += [f"if contains(self.build_values, {FORMER[rule.how]})"]
        heads += ["for build in range(len(self.builds))", f"if {FITS[rule.how]}"]
        base = "self.builds[build]"
    elif rule.how == "lower loose":
        heads.append(f"if loose & {worth}[value + own]")
        heads.append(f"for under in cards_of(loose & {worth}[value + own])")
        base, pool = "bit(under)", "loose & ~bit(under)"
    else:
        heads.append("if own <= value" if rule.groups else "if own < value")
    if rule.how in ("start", "add"):
        lacking = "value - own"
    first = "first" if lacking != "0" else "0"
    if rule.groups:
        useful = f"{first} | summands(shape & {reach}[value], value)"
        extras = f"joins(narrow({pool}, {useful}), {lacking}, value)"
    elif lacking == "0":
        extras = "[0]"
    else:
        extras = f"groups(narrow(loose, first), {lacking}) if own < value else [0]"
    if not looks_at_taken(rule.condition):
        heads.append(f"if {scope.given(taken='1').condition(rule.condition)}")
    fits = scope.condition(rule.condition) if looks_at_taken(rule.condition) else "True"
    if rule.how == "start":
        steps = nest([f"for taken in {extras}", f"if taken and {fits}"], "append(found, taken)")
    else:
        keep = under(f"if {fits}", "append(found, taken)")
        steps = under(f"for extra in {extras}", f"taken = {base} | extra", keep)
        if extras == "[0]":
            steps = f"taken = {base}\n{keep}"
    if lacking != "0":
        search = f"first = summands(shape & {reach}[{lacking}], {lacking})"
        steps = f"{search}\n" + under("if first or own == value", steps)
    return draft.note(rule.origin) + "\n" + nest(heads, steps)


def by_value_or_sum(draft: Draft) -> str:
    """A table of the cards worth each number, up to a value named plus a card's own."""
    by_value = draft.layout.by_value(p.VALUE)
    top = max(by_value, default=0) + max(draft.layout.by_value(p.PLAYING_VALUE), default=0)
    return draft.constant("worth", "sets", (by_value.get(n, 0) for n in range(top + 1)))


def start_on_one_card(scope: Scope, rule: Build, worth: str) -> str:
    """As `listing`, with no search: the one card makes up what is lacking, or a second group."""
    fits = "own <= value" if rule.groups else "own < value"
    unders = f"loose & {worth}[value - own if own < value else value]"
    heads = [f"if {scope.is_played(rule.subject)} and {fits} and {unders}"]
    keep = under(f"if {scope.condition(rule.condition)}", "append(found, taken)")
    return nest([*heads, f"for under in cards_of({unders})"], "taken = bit(under)", keep)


def test(draft: Draft, rule: Build) -> str:
    """Steps that return True if the rule lets `card`, as `own`, build `value` on `taken`."""
    scope = move_scope(draft, rule.origin, value="value").given(build="build")
    on_build = f"build >= 0 and {FITS[rule.how]}" if rule.how in FITS else "build < 0"
    heads = [f"if {scope.is_played(rule.subject)} and {on_build}"]
    rest = "loose"
    if rule.how == "lower loose":
        heads.append(f"for under in cards_of(loose & {tallies.worth(draft, p.VALUE)}(value + own))")
        rest = "loose & ~bit(under)"
    if rule.how in ("start", "add"):
        fits = "divides(loose, [own], value)" if rule.groups else "adds_up(loose, value - own)"
    else:
        fits = f"divides({rest}, [], value)" if rule.groups else f"not {rest}"
    heads.append(f"if {fits} and {scope.condition(rule.condition)}")
    return draft.note(rule.origin) + "\n" + nest(heads, "return True")
