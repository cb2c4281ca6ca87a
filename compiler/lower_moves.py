"""Lowers the list of legal moves, and the check of one move."""

from fishbook.compiler.draft import Draft, identifier, under
from fishbook.compiler.foresight import looks_at_taken, may_offer_too_many, narrowed_table
from fishbook.compiler.layout import union
from fishbook.compiler.lower_builds import define_builds
from fishbook.compiler.lower_captures import define_captures, move_scope, names_a_pile
from fishbook.compiler.searches import define_searches, too_many_moves
from fishbook.dsl.model.rules import AlsoTake, Ban, Build, Compulsion, Preference, Take, Trail

BANS = {"capture_ban": "capture", "trail_ban": "trail", "value_ban": "build", "build_ban": "build"}

MOVES = '''
def playable() -> Cards:
    return self.turned if self.turned else self.hands[self.turn]

@cached
def offers(seat: int, card: int, table: Cards) -> Moves:
    """One card's moves."""
    moves: Moves = []
    for taken in captures(seat, card, table):
        append(moves, move(card, taken, 0))
    $compulsions
    if $builds:
        add_builds(moves, seat, card)
    if may_trail(seat, card) and not trail_ban(seat, card, 0, 0):
        append(moves, move(card, 0, 0))
    return moves

def spelt(offered: Moves) -> Moves:
    """These moves as their texts name them: by the first copies of their cards."""
    moves: Moves = []
    for offer in offered:
        card = lowest($copies_of[card_of(offer)])
        append(moves, move(card, spell(taken_of(offer)), value_of(offer)))
    return distinct(moves)

@cached
def spelt_offers(seat: int, card: int, table: Cards) -> Moves:
    return spelt(offers(seat, card, table))

def list_moves() -> Moves:
    seat = self.turn
    table = self.table
    cards = self.turned if self.turned else self.hands[seat]
    loose = table & ~self.built
    find_shape(loose)
    moves: Moves = []
    for card in cards_of(cards):
        if not $copies or not cards & $copies_of[card] & bit(card) - 1:
            extend(moves, $offers(seat, card, $narrowed))
    $hand_rules
    return spelt(moves) if $spelt_last else moves

def objection(card: int, taken: Cards, value: int) -> Reason:
    """Why this move is not legal, if it is not."""
    seat = self.turn
    if $copies:
        if not playable() & $copies_of[card]:
            return $not_turned if self.turned else $not_held
        card = lowest(playable() & $copies_of[card])
        named = count(taken)
        taken = locate(seat, card, taken, value)
        if count(taken) != named:
            return $not_there
    elif not playable() & bit(card):
        return $not_turned if self.turned else $not_held
    elif taken & ~($within_reach):
        return $not_there
    if $robs and value and taken & ~self.table:
        return $not_there
    if value:
        reason = build_objection(seat, card, taken, value)
    elif taken:
        reason = capture_objection(seat, card, taken)
    else:
        reason = trail_ban(seat, card, 0, 0) if may_trail(seat, card) else $no_trail
    if reason:
        return reason
    $duties
    return ALLOWED

def spell(cards: Cards) -> Cards:
    """The first copies of these cards."""
    while cards & $later_copies & ~(cards << 1):
        late = cards & $later_copies & ~(cards << 1)
        cards = cards ^ late | late >> 1
    return cards

def comes_first(cards: Cards, rivals: Cards) -> bool:
    """Of two sets with one text, whether this is the one that the text means."""
    places: Sets = []
    extend(places, self.builds)
    append(places, self.table & ~self.built)
    for side in range(self.sides):
        append(places, side_pile(side))
    for place in places:
        if count(cards & place) != count(rivals & place):
            return count(cards & place) > count(rivals & place)
        if self.laid and (cards ^ rivals) & place:
            return bool(top_card((cards ^ rivals) & place) & cards)
    return False

def locate(seat: int, card: int, named: Cards, value: int) -> Cards:
    """The copies that a move's text means: the oldest builds, loose cards, then piles."""
    there: Cards = 0
    for face in cards_of(named):
        there |= $copies_of[face]
    there &= $within_reach
    chosen: Cards = 0
    if count(there) > count(named) and there & ~(self.table & ~self.built):
        for offer in offers(seat, card, self.table):
            fits = value_of(offer) == value and spell(taken_of(offer)) == named
            if fits and (not chosen or comes_first(taken_of(offer), chosen)):
                chosen = taken_of(offer)
        if chosen:
            return chosen
    for face in cards_of(named):
        spare = there & $copies_of[face] & ~chosen
        if spare:
            chosen |= top_card(spare) if self.laid else bit(lowest(spare))
    return chosen
'''


def define_moves(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    builds = bool(rulebook.rules_of(Build))
    define_searches(draft)
    define_bans(draft)
    bans = any(ban.kind in ("capture", "play") for ban in rulebook.rules_of(Ban))
    define_captures(draft, builds=builds, bans=bans)
    define_builds(draft)

    trails = rulebook.rules_of(Trail)
    allowed = []
    for trail in trails:
        scope = move_scope(draft, trail.origin, taken="0")
        allowed.append(f"{scope.is_played(trail.subject)} and {scope.condition(trail.condition)}")
    draft.define(
        under(
            "def may_trail(seat: int, card: int) -> bool",
            *(draft.note(trail.origin) for trail in trails),
            f"return bool({' or '.join(allowed) or False})",
        )
    )

    compulsions, hand_rules, duties = duties_of(draft)
    copies = layout.alike("text")
    firsts = union(mask & -mask for mask in copies)
    crowded = f"if {may_offer_too_many(draft)} and len(moves) > MOST_MOVES"
    slots = {
        "builds": builds,
        "compulsions": compulsions,
        "narrowed": narrowed_table(draft),
        "hand_rules": [under(crowded, f"fail({too_many_moves(draft)})"), *hand_rules],
        "duties": duties,
        "offers": "spelt_offers" if layout.copies and not hand_rules else "offers",
        "spelt_last": layout.copies and bool(hand_rules),
        "copies": layout.copies,
        "copies_of": draft.constant("copies", "sets", copies),
        "later_copies": draft.cards("later copy", layout.pack & ~firsts),
        "robs": builds and robs_piles(draft),
        "within_reach": "self.table | all_piles()" if robs_piles(draft) else "self.table",
        "not_held": draft.reason("not held", "that card is not in the hand of the seat to move"),
        "not_turned": draft.reason("not turned", "the card turned up must be played first"),
        "not_there": draft.reason("not there", "not all of those cards are on the table"),
        "no_trail": draft.not_allowed("no trail", "trailing it", (t.origin for t in trails)),
    }
    draft.define(MOVES, **slots)


def robs_piles(draft: Draft) -> bool:
    sought = [take.pool for take in draft.rulebook.rules_of(Take)]
    sought += [rule.cards for rule in draft.rulebook.rules_of(AlsoTake)]
    return any(map(names_a_pile, sought))


def define_bans(draft: Draft) -> None:
    """Bans on building are in two parts, since some can be tested before any search."""
    for name, kind in BANS.items():
        steps = []
        for ban in draft.rulebook.rules_of(Ban):
            early = kind == "build" and not looks_at_taken(ban.condition)
            if ban.kind in (kind, "play") and early == (name == "value_ban"):
                taken = "0" if kind == "trail" else "1" if early else "taken"
                scope = move_scope(draft, ban.origin, taken, "value" if kind == "build" else "0")
                refusal = scope.when(ban.condition, f"return {draft.forbidden_by(ban.origin)}")
                steps += [
                    draft.note(ban.origin),
                    under(f"if {scope.is_played(ban.subject)}", refusal),
                ]
        head = f"def {name}(seat: int, card: int, taken: Cards, value: int) -> Reason"
        draft.define(under(head, *steps, "return ALLOWED"))


def duties_of(draft: Draft) -> tuple[list[str], list[str], list[str]]:
    """The `must` rules: steps for one card's moves, for the hand's, and to check one move."""
    choices = [rule for rule in draft.rulebook.rules_of(Preference) if rule.subject is None]
    for_card: list[str] = []
    for_hand: list[str] = []
    checks: list[str] = []
    sifts = [(sift_captures(draft, rule), rule.origin) for rule in choices]
    for rule in draft.rulebook.rules_of(Compulsion):
        refuse = f"return {draft.forbidden_by(rule.origin)}"
        if rule.subject is None or choices:
            sifts.append((sift_others(draft, rule), rule.origin))
        if choices:
            continue
        if rule.subject is None:
            able = "has_capture(seat, card) if self.turned else can_capture(seat)"
        else:
            applies = move_scope(draft, rule.origin).is_played(rule.subject)
            for_card += [draft.note(rule.origin), under(f"if moves and {applies}", "return moves")]
            able = f"{applies} and has_capture(seat, card)"
        checks.append(under(f"if (value or not taken) and ({able})", refuse))
    for_hand = [f"moves = {sift}(seat, moves)" for sift, _ in sifts]
    if choices:
        # The best capture of the hand is only known once all are listed.
        checks = ["moves: Moves = []"]
        checks.append(
            under(
                "for held in cards_of(playable())", "extend(moves, offers(seat, held, self.table))"
            )
        )
        for step, (_, origin) in zip(for_hand, sifts, strict=True):
            refuse = f"return {draft.forbidden_by(origin)}"
            checks += [step, under("if not contains(moves, move(card, taken, value))", refuse)]
    return for_card, for_hand, checks


def sift_captures(draft: Draft, rule: Preference) -> str:
    name = draft.fresh(f"prefer_{identifier(rule.origin.name)}")
    draft.define(
        """
        def measure_$name(seat: int, card: int, taken: Cards) -> int:
            return $measure

        def $name(seat: int, moves: Moves) -> Moves:
            $note
            best = 0
            seen = False
            for offer in moves:
                if taken_of(offer) and not value_of(offer):
                    measure = measure_$name(seat, card_of(offer), taken_of(offer))
                    best = $better(best, measure) if seen else measure
                    seen = True
            kept: Moves = []
            for offer in moves:
                if value_of(offer) or not taken_of(offer) or best == measure_$name(
                    seat, card_of(offer), taken_of(offer)
                ):
                    append(kept, offer)
            return kept
        """,
        name=name,
        note=draft.note(rule.origin),
        measure=move_scope(draft, rule.origin).number(rule.measure),
        better="max" if rule.greatest else "min",
    )
    return name


def sift_others(draft: Draft, rule: Compulsion) -> str:
    name = draft.fresh(f"compel_{identifier(rule.origin.name)}")
    compelled = "able"
    if rule.subject is not None:
        compelled += f" & bit(card) and {move_scope(draft, rule.origin).is_played(rule.subject)}"
    draft.define(
        """
        def $name(seat: int, moves: Moves) -> Moves:
            $note
            able: Cards = 0
            for offer in moves:
                if taken_of(offer) and not value_of(offer):
                    able |= bit(card_of(offer))
            kept: Moves = []
            for offer in moves:
                card = card_of(offer)
                if taken_of(offer) and not value_of(offer) or not ($compelled):
                    append(kept, offer)
            return kept
        """,
        name=name,
        note=draft.note(rule.origin),
        compelled=compelled,
    )
    return name
