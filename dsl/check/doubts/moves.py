"""Rules for moves that allow or forbid less than they seem to."""

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import at_most, may_hold, may_take
from fishbook.dsl.model import fixed_faces, is_any_card
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit

_PLAYED, _TAKEN = p.Place("played"), p.Place("taken")


def _it_is_another(said: Wording) -> None:
    """In `a Jack takes the table if it holds 3 cards`, "it" is the Jack."""
    rule = said.rule
    if not isinstance(rule, r.Take | r.Ban | r.Trail) or at_most(said.game, _PLAYED) > 1:
        return
    for test in said.nodes("holds", "is_in_state", "is_in", "is"):
        it, other = test.children[0], said.cards(test.children[-1])
        if said.text(it).lower() != "it":
            continue
        if test.kind == "holds" or said.text(test).lower().endswith(" empty"):
            meant = "the table"
        elif test.kind == "is" and _is_settled(said, rule.subject, other):
            meant = "" if isinstance(rule, r.Trail) else "the cards taken"
        elif test.kind == "is_in" and other == p.Place("table"):
            meant = ""
        else:
            continue
        fixes = [said.other(meant, said.put(it, meant))] if meant else []
        fixes.append(said.same("the card played", said.put(it, "the card played")))
        said.warn("it-is-played", it, fixes)


def _is_settled(said: Wording, subject: p.Cards, kind: p.Cards | None) -> bool:
    """Whether the card played is never of this kind."""
    faces = fixed_faces(kind) if kind else None
    return bool(faces and faces.isdisjoint(may_hold(said.game, subject)))


def _only_on_top(said: Wording) -> None:
    """`Jacks also take Queens` lets no Jack capture that could not before."""
    rule = said.rule
    if not isinstance(rule, r.AlsoTake) or is_any_card(rule.subject) or rule.condition:
        return
    if len(said.tree.children) > 2:
        return
    subject, node = said.tree.children
    is_table = rule.cards == p.Place("table")
    is_kind = fixed_faces(rule.cards) and nouns.is_plural(said, node) and not said.says("the")
    if is_table or is_kind:
        verb = said.source[subject.end : said.start(node)].replace("also ", "")
        every = "card" if is_table else nouns.in_the_singular(said, node)
        cards = "the table" if is_table else f"one {every}"
        fixes = [
            said.other("as a capture by itself", Edit(subject.end, node.end, verb + cards)),
            said.same("with another capture", said.put(node, f"every {every}")),
        ]
        said.warn("only-on-top", None, fixes)


def _leaves_no_capture(said: Wording) -> None:
    """`a Jack can only take a Queen` is a ban, and gives no Jack the power to take one."""
    rule, game = said.rule, said.game
    if not (isinstance(rule, r.Ban) and rule.kind == "capture" and said.entry.statement.original):
        return
    takes = [each for each in game.rules.values() if isinstance(each, r.Take)]
    if any(each.together for each in takes) or game.names.wild:
        return
    subject, banned = said.tree.children[0], may_hold(game, rule.subject)
    tests = said.nodes("is", "holds")
    if len(tests) != 1 or said.cards(tests[0].children[0]) != _TAKEN or tests[0].find("amount"):
        return
    if tests[0].kind == "is" and said.tree.find("unless"):
        captor, captors = subject, banned
    elif tests[0].kind == "holds" and subject.kind == "except" and said.tree.find("if"):
        captor, captors = subject.children[-1], game.all_faces - banned
    else:
        return
    node = tests[0].children[-1]
    wanted = fixed_faces(cards) if (cards := said.cards(node)) else None
    faces = [face for face in game.pack.faces if face.text in captors]
    if wanted and not any(wanted & may_take(game, each, face) for each in takes for face in faces):
        take = f"{said.phrase(captor)} takes one {nouns.as_one(said, node)}"
        said.warn("no-such-capture", None, [said.other("allow it", below=[take])])


def _own_pile(said: Wording) -> None:
    """`a Seven takes the pile` takes the cards that the player has won already."""
    pool = said.tree.find("pool") if isinstance(said.rule, r.Take) else None
    if pool and said.text(node := pool.children[0]).lower() == "pile":
        fixes = [
            said.other("the cards on the table", said.put(node, "the table")),
            said.same("the player's own", said.put(node, "the player's pile")),
        ]
        said.warn("own-pile", node, fixes)


CHECKS = (_it_is_another, _only_on_top, _leaves_no_capture, _own_pile)
