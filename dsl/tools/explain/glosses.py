"""What a rule leaves unsaid because the language says it, in words for players."""

from collections.abc import Iterator

from fishbook.dsl.model import Rulebook, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry

_BUILDS = {
    "start": "It joins loose cards, and the player names their total with it.",
    "raise": "Its value is added to the build's.",
    "lower": "Its value is taken off the build's.",
    "lower loose": "The two become a build, worth the loose card's value less its own.",
    "raise loose": "The two become a build, worth their total.",
    "lowered": "The build is then worth the card's value less its own.",
    "lowered loose": "The two become a build, worth the card's value less the loose card's.",
    "add loose": "Alone or with loose cards, it makes a second group of the loose card's value.",
    "alone": "It is laid alone, and the player names one of its values.",
    "add": "Alone or with loose cards, it makes one more group of the build's value.",
}


def gloss(entry: Entry, rule: r.Rule | None) -> str:
    return " ".join(_glosses(entry, rule))


def _glosses(entry: Entry, rule: r.Rule | None) -> Iterator[str]:
    match rule:
        case r.Take():
            if rule.groups and rule.quantity == "any":
                yield "It may take one such group or several at once."
            if rule.groups and rule.quantity == "every":
                yield "It must leave no such group behind."
            if rule.instead:
                yield "When it can, it may make no other kind of capture."
        case r.AlsoTake():
            yield "These are added to any capture that it makes."
        case r.Trail():
            yield "It is laid on the table, and captures nothing."
        case r.Build():
            yield _BUILDS[rule.how]
            if rule.every:
                yield "Loose groups of the value named must be added too, until none is left."
            elif rule.groups:
                yield "Loose groups of the value named may be added too."
        case r.BuildsFor():
            yield "The value named must be one that such a card can be played for."
        case r.Burial():
            yield "One dealt to the opening table goes under the stock, and is replaced."
        case r.Compulsion(subject=None):
            yield "If any card in the hand can capture, the player must make a capture."
        case r.Compulsion():
            yield "This does not stop the player choosing a card that cannot."
        case r.Preference() if rule.among:
            whose = "the card played" if rule.subject else "every card in the hand"
            yield f"The captures of {whose} are compared, each only with its like."
        case r.Preference(subject=None):
            yield "The captures of every card in the hand are compared."
        case r.Preference():
            yield "Only the captures of the card played are compared."
        case r.Scoring():
            yield from _reward(rule.earned)
        case r.Event() if r.Signal("turn up") in rule.effects:
            yield "The player plays the top card of the stock at once, as a further move."
    if isinstance(rule, r.Event) and _falls_to_the_dealer(rule):
        yield "This falls to the dealer."
    if isinstance(rule, r.Event) and rule.moment == "move" and _asks_of_the_table(entry):
        yield "The table is as the move left it."
    if entry.kind == "counter" and entry.tree:
        kept = entry.tree.find("kept")
        yield f"It is a number that starts {'the match' if kept else 'each deal'} at 0."


def _asks_of_the_table(entry: Entry) -> bool:
    provisos = [n for n in entry.tree.children if n.kind in ("if", "unless")] if entry.tree else []
    return any(n.kind == "place" and n.words == "table" for each in provisos for n in each.walk())


def _falls_to_the_dealer(event: r.Event) -> bool:
    if event.moment not in ("opening", "dealt", "end") or {"player", "side"} & {*event.ranges}:
        return False
    for effect in event.effects:
        match effect:
            case r.Collect() | r.Pay() | r.PayInto() | r.CaptureCards() | r.Signal("win"):
                return True
            case r.Score(party="player") | r.Deduct(party="player"):
                return True
            case r.Draw(place="hand") | r.MoveCards(place="hand" | "pile", seat="player"):
                return True
    return False


def _reward(earned: p.Condition | None) -> Iterator[str]:
    match earned:
        case p.Won() if len(fixed_faces(earned.cards) or ()) != 1:
            yield "The pile must hold them all."
        case p.Most(rivals=[_, _, *_], ties=False):
            yield '"Then" breaks a tie; if it stands, nobody scores.'
        case p.Most(ties=False) | p.Leads(ties=False):
            yield "In a tie, nobody scores."


def _counts_exactly(part: object) -> bool:
    match part:
        case p.Holds(amount=("==", int(number))):
            return number > 0
    return False


def asides(parts: list[object], book: Rulebook) -> Iterator[tuple[str, str]]:
    """The language's own words that these parts of rules use, each with its meaning."""
    seats = {getattr(part, field, None) for part in parts for field in ("seat", "party")}
    seats |= {seat for s in parts if isinstance(s, p.SameSeat) for seat in (s.left, s.right)}
    if "last taker" in seats:
        yield "last taker", "The last taker is whoever made the latest capture."
    if "leader" in seats:
        whom = "the dealer" if book.leader_deals else "the player after the dealer"
        yield "leader", f"The leader is {whom}."
    if p.Flag("single") in parts:
        yield "single", "A build is single while it is one group."
    if p.Points("closing", "player") in parts:
        yield "closing score", "The closing score is the points from the rules under Scoring."
    if any(isinstance(part, p.Run) for part in parts):
        yield "run", "A run is one card of each value from its start upward, until one is missing."
    if any(isinstance(part, p.First) for part in parts):
        yield "first", "The first of some cards are the lowest, by rank and then suit."
    if any(map(_counts_exactly, parts)):
        yield "holds", '"Holds 3" means exactly 3, and not more.'
    arithmetic = {part.how for part in parts if isinstance(part, p.Arithmetic)}
    if "divided by" in arithmetic:
        yield "divided by", "Division rounds down."
    if "modulo" in arithmetic:
        yield "modulo", "Modulo gives the remainder after dividing."
