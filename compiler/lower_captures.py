"""Lowers the rules that give a card its captures."""

from dataclasses import replace

from fishbook.compiler import tallies
from fishbook.compiler.draft import Draft, fill, identifier, under
from fishbook.compiler.layout import uses_its_value
from fishbook.compiler.lower_phrases import Scope, nest
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import AlsoTake, Origin, Preference, Take

PARAMETERS = "seat: int, card: int, table: Cards, brief: bool"
"""`table` may lack cards that are of no use to the card. If `brief`, a few captures will do."""

WITH_BUILDS = '''
def heaps(pool: Cards, total: int) -> Sets:
    """The groups among these cards, whole builds included."""
    loose = pool & ~self.built
    found: Sets = []
    extend(found, groups(loose, total))
    if $builds_in_sums:
        gather_builds(found, pool, total, 0, 0)
    else:
        for build in range(len(self.builds)):
            if self.build_values[build] == total and not self.builds[build] & ~pool:
                append(found, self.builds[build])
    return found

def gather_builds(found: Sets, pool: Cards, total: int, chosen: Cards, first: int) -> None:
    """Adds each way to reach this total with one or more builds."""
    for build in range(first, len(self.builds), 1):
        rest = total - self.build_values[build]
        if rest >= 0 and not self.builds[build] & ~pool:
            heap = chosen | self.builds[build]
            if rest == 0:
                append(found, heap)
            else:
                for group in groups(narrow(pool & ~self.built, no_higher(rest)), rest):
                    append(found, heap | group)
                gather_builds(found, pool, rest, heap, build + 1)

def whole(cards: Cards) -> Cards:
    """These cards, less any build that is only partly among them."""
    for heap in self.builds:
        if heap & ~cards:
            cards &= ~heap
    return cards

def falls_into_groups(cards: Cards, total: int) -> bool:
    """Whether these loose cards and whole builds divide into groups with this total."""
    values: Ints = []
    for build in range(len(self.builds)):
        if self.builds[build] & cards:
            if self.builds[build] & ~cards:
                return False
            if not $builds_in_sums and self.build_values[build] != total:
                return False
            append(values, self.build_values[build])
    return divides(cards & ~self.built, values, total)
'''

CAPTURES = '''
def offered_captures($parameters) -> Sets:
    """What this card may take, before any rule chooses among its captures."""
    $outranking
    $others

@cached
def captures(seat: int, card: int, table: Cards) -> Sets:
    found = offered_captures(seat, card, table, False)
    $preferences
    return found

def has_capture(seat: int, card: int) -> bool:
    if offered_captures(seat, card, self.table, True):
        return True
    return bool($may_mislead and offered_captures(seat, card, self.table, False))

def can_capture(seat: int) -> bool:
    for card in cards_of(self.hands[seat]):
        if has_capture(seat, card):
            return True
    return False

def capture_objection(seat: int, card: int, taken: Cards) -> Reason:
    if not ($allowed):
        return $not_allowed
    ban = capture_ban(seat, card, taken, 0)
    if ban:
        return ban
    $outranked
    $not_preferred
    return ALLOWED
'''


def move_scope(draft: Draft, origin: Origin, taken: str = "taken", value: str = "0") -> Scope:
    roles = {"seat": "seat", "card": "card", "taken": taken, "value": value}
    return Scope(draft, origin.name, {**roles, "turned": "self.turned"})


def names_a_pile(cards: p.Cards) -> bool:
    return any(
        part == p.Place("piles") or (isinstance(part, p.Held) and part.place == "pile")
        for part in p.parts(cards)
    )


def define_captures(draft: Draft, *, builds: bool, bans: bool) -> None:
    rulebook = draft.rulebook
    draft.define(WITH_BUILDS, builds_in_sums=rulebook.builds_in_sums)
    rules = [TakeRule(draft, take, builds) for take in rulebook.rules_of(Take)]
    outranking = [rule for rule in reversed(rules) if rule.take.instead]
    others = [rule for rule in rules if not rule.take.instead]

    if len(others) == 1:
        joined = [f"return {others[0].call('table', 'brief')}"]
    else:
        joined = ["every: Sets = []"]
        joined += [f"extend(every, {rule.call('table', 'brief')})" for rule in others]
        joined += ["return distinct(every) if len(every) > 1 else every"]

    outranked = ""
    for rule in reversed(outranking):
        offers = f"{rule.call('self.table', 'True')} or {rule.call('self.table', 'False')}"
        refuse = under(f"if {offers}", f"return {draft.forbidden_by(rule.take.origin)}")
        outranked = under(f"if not {rule.allows}", refuse, outranked)

    preferences = [rule for rule in rulebook.rules_of(Preference) if rule.subject is not None]
    keeps = [keep_best(draft, rule) for rule in preferences]
    not_preferred = ["found = offered_captures(seat, card, self.table, False)"]
    for preference, keep in zip(preferences, keeps, strict=True):
        refusal = f"return {draft.forbidden_by(preference.origin)}"
        not_preferred += [keep, under("if not contains(found, taken)", refusal)]

    draft.define(
        CAPTURES,
        parameters=PARAMETERS,
        outranking=[
            f"found = {rule.call('table', 'brief')}\nif found:\n    return found"
            for rule in outranking
        ],
        others=joined,
        preferences=keeps,
        may_mislead=any(rule.lavish and (bans or rule.picky) for rule in rules),
        allowed=" or ".join(rule.allows for rule in rules) or "False",
        not_allowed=draft.not_allowed("no capture", "that capture", (r.take.origin for r in rules)),
        outranked=outranked,
        not_preferred=not_preferred,
    )


def keep_best(draft: Draft, rule: Preference) -> str:
    """A step that leaves only the preferred captures in `found`."""
    scope = move_scope(draft, rule.origin)
    name = draft.fresh(f"prefer_{identifier(rule.origin.name)}")
    draft.define(
        """
        def $name(seat: int, card: int, found: Sets) -> Sets:
            $note
            kept: Sets = []
            best = 0
            for taken in found:
                measure = $measure
                if not kept or measure $better best:
                    kept = [taken]
                    best = measure
                elif measure == best:
                    append(kept, taken)
            return kept
        """,
        name=name,
        note=draft.note(rule.origin),
        measure=scope.number(rule.measure),
        better=">" if rule.greatest else "<",
    )
    assert rule.subject is not None
    applies = f"if len(found) > 1 and {scope.is_played(rule.subject)}"
    return under(applies, f"found = {name}(seat, card, found)")


class TakeRule:
    """One `takes` rule, as a function that lists its captures and a test of one capture."""

    def __init__(self, draft: Draft, take: Take, builds: bool) -> None:
        self.draft, self.take, self.builds = draft, take, builds
        self.name = draft.fresh(f"take_{identifier(take.origin.name)}")
        self.extras = draft.rulebook.rules_of(AlsoTake)
        self.lavish = take.quantity == "any" or (take.groups and take.quantity == "every")
        self.picky = p.Place("taken") in p.parts(take.condition)
        self.scope = move_scope(draft, take.origin)
        self.heads = [f"if {self.scope.is_played(take.subject)}"]
        if take.each:
            self.scope, heads = self.scope.enter(take.each)
            self.heads = [*heads, f"if {self.scope.is_played(take.subject)}"]
        if not self.picky:
            self.heads.append(f"if {self.scope.given(taken='1').condition(take.condition)}")
        self.repeats = bool(take.each or self.extras)
        self.total = ""
        if take.total is not None:
            self.total = self.scope.given(own="own").number(take.total)
            if uses_its_value(take.total):
                self.heads.append(f"for own in {draft.values(p.PLAYING_VALUE)}[card]")
                self.repeats |= any(len(v) > 1 for v in draft.layout.values(p.PLAYING_VALUE))
        self.define_listing()
        self.allows = self.define_test()

    def call(self, table: str, brief: str) -> str:
        return f"{self.name}(seat, card, {table}, {brief})"

    def pool(self) -> str:
        take = self.take
        if names_a_pile(take.pool):
            pool = f"((table | all_piles()) & {self.scope.cards(take.pool)})"
        else:
            cards = on_the_table(self.draft, take.pool)
            whole_pack = self.draft.layout.fixed(cards) == self.draft.layout.pack
            pool = "table" if whole_pack else f"(table & {self.scope.cards(cards)})"
        if take.groups:
            return pool
        if self.total:
            return f"({pool} & ~self.built & {tallies.worth(self.draft, p.VALUE)}({self.total}))"
        return f"whole({pool})" if take.quantity == "every" else f"({pool} & ~self.built)"

    def parts(self, pool: str) -> str:
        return f"{'heaps' if self.builds else 'groups'}({pool}, {self.total})"

    def candidates(self) -> list[str]:
        """Lists that between them hold what the rule could take from `pool`."""
        take, parts = self.take, self.parts("pool")
        if take.groups:
            if not self.lavish:
                return [parts]
            every = take.quantity == "every"
            few = f"one_full_union({parts})" if every else parts
            plain = f"{'fullest' if every else 'several'}_groups(pool, {self.total})"
            with_builds = f"{'fullest_unions' if every else 'unions'}({parts})"
            return [f"({few} if brief else {with_builds} if pool & self.built else {plain})"]
        if take.quantity == "every":
            return ["[pool]"]
        if take.quantity == "any":
            return ["choices(pool, 1, 1 if brief else count(pool))"]
        return [f"choices(pool, {count}, {count})" for count in sorted(set(take.quantity))]

    def extended(self) -> list[str]:
        steps = []
        for rule in self.extras:
            scope = move_scope(self.draft, rule.origin)
            applies = f"if {scope.is_played(rule.subject)} and {scope.condition(rule.condition)}"
            reach = "(self.table | all_piles())" if names_a_pile(rule.cards) else "self.table"
            add = f"taken |= whole({reach} & {scope.cards(rule.cards)})"
            steps += [self.draft.note(rule.origin), under(applies, add)]
        return steps

    def define_listing(self) -> None:
        fits = f"if {self.scope.condition(self.take.condition) if self.picky else True}"
        keep = under("if not capture_ban(seat, card, taken, 0)", "append(found, taken)")
        loops = [
            nest([f"for taken in {candidates}", fits], *self.extended(), keep)
            for candidates in self.candidates()
        ]
        self.draft.define(
            """
            def $name($parameters) -> Sets:
                $note
                found: Sets = []
                $search
                return distinct(found) if $repeats else found
            """,
            name=self.name,
            parameters=PARAMETERS,
            note=self.draft.note(self.take.origin),
            search=nest(self.heads, f"pool = {self.pool()}", under("if pool", *loops)),
            repeats=self.repeats,
        )

    def define_test(self) -> str:
        """A condition: that this rule, bans aside, lets `card` take `taken`."""
        take = self.take
        if self.extras:
            # The capture as first chosen is some part of what is taken, so parts must be tried.
            table = "self.table" if take.quantity == "every" else "self.table & taken"
            return f"contains({self.call(table, 'False')}, taken)"
        if take.groups:
            test = f"falls_into_groups(taken, {self.total})"
            if take.quantity == "every":
                test += f" and not {self.parts('pool & ~taken')}"
            elif take.quantity != "any":
                test = f"contains({self.parts('taken')}, taken)"
        elif isinstance(take.quantity, tuple):
            test = " or ".join(f"count(taken) == {count}" for count in take.quantity)
        else:
            test = "taken == pool" if take.quantity == "every" else "True"
        condition = self.scope.condition(take.condition) if self.picky else True
        search = fill(
            """
            pool = $pool
            if not taken & ~pool and ($test) and $condition:
                return True
            """,
            pool=self.pool(),
            test=test,
            condition=condition,
        )
        name = f"may_{self.name}"
        self.draft.define(
            under(
                f"def {name}(seat: int, card: int, table: Cards, taken: Cards) -> bool",
                nest(self.heads, search),
                "return False",
            )
        )
        return f"{name}(seat, card, self.table, taken)"


def on_the_table(draft: Draft, cards: p.Cards) -> p.Cards:
    """The same cards, as far as those on the table go, without a needless look at the table."""
    match cards:
        case p.Place("table"):
            return p.Fixed(frozenset(face.text for face in draft.rulebook.pack), "all")
        case p.Combine(how, left, right):
            return p.Combine(how, on_the_table(draft, left), on_the_table(draft, right))
        case p.CardsTerm(_, meaning):
            return replace(cards, meaning=on_the_table(draft, meaning))
    return cards
