"""Sorts that stand for a rule already in force, so that "a sweep is worth 2" can amend it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from fishbook.dsl.spellings.plain import definition
from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.syntax import RANKS, SUITS, Key, Node, key_of, rule_key, split_words

Found = Iterator[tuple[int, Phrase]]
_Rewrite = Callable[[Earlier], str | None]
_LONGEST = 6
_CONTESTS = ("for_most", "for_fewest", "for_best", "for_lowest")
_LAST_CARD = re.compile(
    r"(?i)\b(?:on|with|as|at|in|if|when) the (?:very )?(?:last|final) (?:card|turn|move|play|go)\b"
    r"(?! (?:on|from|in|of (?:your|their|a|each|the round))\b)"
)
_BEFORE_A_CARD = {
    "with", "by", "using", "take", "taking", "took", "taken", "capture", "capturing", "captured",
    "has", "hold", "holding", "trail", "trailing", "playing", "steal", "when", "if",
}  # fmt: skip
_AFTER_A_CARD = {"take", "capture", "make", "sweep", "may", "can", "cannot", "double"}


def _named(sentence: Sentence) -> list[Earlier]:
    return [rule for rule in sentence.earlier if rule.inherited and rule.statement.label]


def _phrase(sentence: Sentence, text: str, start: int, end: int) -> Phrase:
    place = sentence.place(start, end)
    words = re.sub("[(),]", r" \g<0> ", text).split()
    return Phrase(tuple(Piece(word, *place, made=False) for word in words))


def _ends(sentence: Sentence, start: int) -> range:
    return range(start + 1, min(start + _LONGEST, len(sentence.words)) + 1)


def _by_name(sentence: Sentence, start: int) -> Iterator[tuple[int, list[Earlier]]]:
    for end in _ends(sentence, start):
        key = rule_key(sentence.statement.text[slice(*sentence.place(start, end))])
        if rules := [r for r in _named(sentence) if rule_key(r.statement.label or "") == key]:
            yield end, rules


def _by_feat(
    sentence: Sentence, start: int, loosely: bool = False, own: bool = False
) -> Iterator[tuple[int, list[Earlier]]]:
    """The rules that give points for these words. With `own`, even one of the sentence's name."""
    name = rule_key(sentence.statement.label or "")
    feats = [
        (rule, _feats(rule, loosely))
        for rule in _named(sentence)
        if loosely or own or rule_key(rule.statement.label or "") != name
    ]
    for end in _ends(sentence, start):
        said = tuple(sentence.vocabulary.face(stem) or stem for stem in sentence.stems[start:end])
        if rules := [rule for rule, keys in feats if said in keys]:
            yield end, rules


def _feats(rule: Earlier, loosely: bool = False) -> set[Key]:
    """Ways to say what a rule gives points for. Taken `loosely`, "spades" is "most spades"."""
    tree = rule.tree
    if tree.kind == "event" and _points(rule) and (doing := tree.children[0].find("doing")):
        return {term.value for term in doing.children if term.kind == "NAME"}
    if tree.kind == "closing" and (best := tree.find("for_best")):
        terms = [node for node in best.children[0].walk() if node.kind == "NAME"]
        return {max(terms, key=lambda node: node.end).value} if terms else set()
    reward = tree.find("for_each", "for_most", "for_all") if tree.kind == "closing" else None
    if not reward:
        return set()
    what = reward.children[0]
    if what.kind == "FACE":
        ranks = [name for name, code in RANKS.items() if code == what.value[:-1]]
        ranks += [what.value[:-1].replace("T", "10")]
        suits = [name for name, code in SUITS.items() if code == what.value[-1]]
        names = [f"{rank} of {suit}" for rank in ranks for suit in suits]
        return {(what.value,), *(key_of(split_words(name)) for name in names)}
    key = key_of(split_words(rule.statement.text[what.start : what.end]))
    if reward.kind == "for_most":
        return {("most", *key), ("majority", "of", *key), *([key] if loosely else [])}
    return {key} if reward.kind == "for_each" else set()


def _points(rule: Earlier) -> Node | None:
    """What a rule scores, if that is all it does."""
    if rule.tree.kind == "closing":
        return rule.tree.children[0]
    effects = rule.tree.find("effects")
    if not effects or len(effects.children) > 1 or rule.tree.find("branch"):
        return None
    effect = effects.children[0]
    return effect.children[0] if effect.kind == "score" and len(effect.children) == 1 else None


def _with(rule: Earlier, start: int, end: int, words: str) -> str:
    text = rule.statement.text
    return f"{rule.statement.label}: {text[:start]} {words} {text[end:]}"


def _priced(rule: Earlier) -> str | None:
    points = _points(rule)
    is_plain = points and points.kind == "numbers"
    return _with(rule, points.start, points.end, "$points") if points and is_plain else None


def _reckoned(rule: Earlier) -> str | None:
    """An event whose points vary, with a blank for the usual number, or else for them all."""
    points = _points(rule)
    if rule.tree.kind != "event" or not points or points.kind == "numbers":
        return None
    if points.kind in ("choice", "doubling", "redoubling"):
        points = points.children[2 if points.kind == "choice" and points.children[2:] else 0]
    before = re.sub(r"(?i)\b(?:the|an?)\s+$", "", rule.statement.text[: points.start])
    return _with(rule, len(before), points.end, "$points")


def _doubled(rule: Earlier) -> str | None:
    priced, points = _priced(rule), _points(rule)
    return priced and points and priced.replace("$points", str(2 * points.children[0].value))


def _special(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := _points(rule)):
        return None
    usual = rule.statement.text[points.start : points.end]
    return _with(rule, points.start, points.end, f"$points if $case , otherwise {usual}")


def _special_at_scoring(rule: Earlier) -> str | None:
    if rule.tree.kind != "closing" or not (priced := _priced(rule)):
        return None
    usual = rule.tree.children[0].children[0].value
    return priced.replace("$points", f"( $points if $case , otherwise {usual} )")


def _two_prices(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := _points(rule)):
        return None
    start = len(re.sub(r"(?i)\b(?:the|an?)\s+$", "", rule.statement.text[: points.start]))
    return _with(rule, start, points.end, "$points if $case , otherwise $usual")


def _capped(rule: Earlier) -> str | None:
    """An event that scores just so many times in a deal."""
    if not (effects := rule.tree.find("effects")) or not _points(rule):
        return None
    scoring = rule.statement.text[effects.start : effects.end]
    counted = f"if the tally is less than $limit , {scoring} , then add 1 to the tally"
    return f"the tally is $counter // {_with(rule, effects.start, effects.end, counted)}"


def _without_a_suit(rule: Earlier) -> str | None:
    """A contest in which a side counts 0 in some case, without that case."""
    best = rule.tree.find("for_best")
    choice = best and next((node for node in best.walk() if node.kind == "choice"), None)
    if not choice or [node.value for node in choice.children[0].children] != [0]:
        return None
    return _with(rule, choice.start, choice.children[2].start, "") if choice.children[2:] else None


def _twice(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := _points(rule)) or points.kind != "numbers":
        return None
    return _with(rule, points.end, points.end, ", doubled if $case")


def _provided(rule: Earlier) -> str | None:
    if effects := rule.tree.find("effects"):
        return _with(rule, effects.start, effects.start, "$proviso ,")
    end = len(rule.statement.text)
    return _with(rule, end, end, "$proviso") if rule.tree.kind == "closing" else None


def _unconditional(rule: Earlier) -> str | None:
    effects, proviso = rule.tree.find("effects"), rule.tree.find("unless")
    return effects and proviso and _with(rule, proviso.start, effects.start, "")


def _tied(rule: Earlier) -> str | None:
    reward = rule.tree.find(*_CONTESTS)
    return reward and _with(rule, reward.children[0].end, reward.end, "$tie")


def _contest(rule: Earlier) -> str | None:
    reward, points = rule.tree.find(*_CONTESTS), _points(rule)
    return reward and points and _with(rule, points.end, reward.children[0].end, "for $feat")


def _tallied(rule: Earlier) -> str | None:
    """Points that are held back until the deal is scored."""
    effects, points = rule.tree.find("effects"), _points(rule)
    if not effects or not points:
        return None
    earned = rule.statement.text[points.start : points.end]
    kept = _with(rule, effects.start, effects.end, f"add {earned} to the tally")
    return f"the tally is a counter for each side // {kept} // score the tally $proviso"


def _for_a_sweep(rule: Earlier) -> str | None:
    return _provided(rule) if rule.tree.kind == "event" and ("sweep",) in _feats(rule) else None


def _closing_name(rule: Earlier) -> str | None:
    return rule.statement.label if rule.tree.kind == "closing" else None


def _special_cases(sentence: Sentence, rule: Earlier) -> list[Earlier]:
    """As "basra by the seven" is of "basra"."""
    key = rule_key(rule.statement.label or "")
    return [
        other
        for other in (_named(sentence) if rule.tree.kind == "event" else ())
        if (longer := rule_key(other.statement.label or "")) != key == longer[: len(key)]
        and _feats(rule) & _feats(other)
    ]


def _marks_played(sentence: Sentence, start: int, end: int) -> set[str]:
    """Of the card that the feat in these words is said to be made with."""
    after = [stem for stem in sentence.stems[end:] if stem not in ("made", "scored")]
    said = after[1:4] if after[:1] in (["with"], ["by"], ["using"]) else []
    if not said and sentence.stems[:start][-1:] == ("make",):
        said = [*sentence.stems[: start - 1]]
    said = [*takewhile(lambda stem: stem not in ("except", "but", "other"), said)]
    return _marks(map(sentence.vocabulary.face, said), said)


def _leaves_out(rule: Earlier, marks: set[str]) -> bool:
    """Whether an event excepts the cards that are so marked."""
    moment = rule.tree.children[0] if rule.tree.kind == "event" else None
    cards = moment.children[0] if moment and moment.kind == "move" else None
    return bool(cards and cards.kind == "except" and _is_part(marks, rule, cards.children[-1]))


def _covering(sentence: Sentence, rules: list[Earlier], marks: set[str]) -> list[Earlier]:
    """These rules; but for one that excepts the card played, its special case for that card."""
    found: list[Earlier] = []
    for rule in rules:
        cases = [
            case
            for case in _special_cases(sentence, rule)
            if _is_part(marks, case, case.tree.children[0].children[0])
        ]
        found += [r for r in (cases if _leaves_out(rule, marks) else [rule]) if r not in found]
    return found


def _to_the_last(sentence: Sentence, rule: Earlier, text: str) -> str:
    """A sentence about the last card overrules an exception for it."""
    for node in rule.tree.children if _LAST_CARD.search(sentence.statement.text) else ():
        if node.kind == "unless" and _stems(rule, node)[-4:] == ("it", "is", "last", "card"):
            proviso = re.escape(rule.statement.text[node.start : node.end])
            text = re.sub(rf",?\s*{proviso}", "", text, count=1)
    return text


def _amended(
    rewrite: _Rewrite, by_name: bool, by_feat: bool, own: bool = False
) -> Callable[[Sentence, int], Found]:
    def amended(sentence: Sentence, start: int) -> Found:
        found = [*_by_name(sentence, start)] if by_name else []
        for end, named in found + ([*_by_feat(sentence, start, own=own)] if by_feat else []):
            rules = _covering(sentence, named, _marks_played(sentence, start, end))
            rules = rules or (named if rewrite is _provided else [])
            for rule in rules:
                if text := rewrite(rule):
                    phrase = _phrase(sentence, _to_the_last(sentence, rule, text), start, end)
                    yield end, phrase._replace(doubt=len(rules) - 1)

    return amended


def _usual(sentence: Sentence, start: int) -> Found:
    """As SPECIAL, if the rule surely scores the case that the sentence picks out."""
    for end, rules in (*_by_name(sentence, start), *_by_feat(sentence, start, own=True)):
        rule, moment = rules[0], rules[0].tree.children[0]
        if rules[1:] or moment.kind != "move" or moment.children[0].kind != "any_card":
            continue
        limits = [node for node in rule.tree.children if node.kind in ("if", "unless")]
        is_clear = all(_stems(rule, node)[-2:] == ("last", "card") for node in limits)
        if (text := _special(rule)) and is_clear:
            yield end, _phrase(sentence, _to_the_last(sentence, rule, text), start, end)


def _stems(rule: Earlier, node: Node) -> Key:
    return key_of(split_words(rule.statement.text[node.start : node.end]))


def _category(sentence: Sentence, start: int) -> Found:
    """Cards that give their name to the score for most of them, as "coins" do, at a new price."""
    numbers = {word.number for word in sentence.words} | {1 for s in sentence.stems if s == "one"}
    is_restated = not {"instead", "rather", "not"}.isdisjoint(sentence.stems)
    for end in _ends(sentence, start):
        said = sentence.stems[start:end]
        for rule in _named(sentence) if sentence.words[end - 1].plain.endswith("s") else ():
            is_called = rule_key(rule.statement.label or "") in (said, ("most", *said))
            text, points = rule.tree.find("for_most") and _priced(rule), _points(rule)
            is_new = text and points and (is_restated or points.children[0].value not in numbers)
            if is_called and text and is_new:
                yield end, _phrase(sentence, text, start, end)


def _marks(codes: Iterable[object], stems: Iterable[str]) -> set[str]:
    """The ranks and suits that some words and cards name, with a case for each: "A", "s"."""
    names = {name.lower(): code for name, code in RANKS.items()}
    names |= {key_of(split_words(name))[0]: code.lower() for name, code in SUITS.items()}
    marks = {names[stem] for stem in stems if stem in names}
    return marks | {mark for c in codes if isinstance(c, str) for mark in (c[:-1], c[-1].lower())}


def _marks_said(sentence: Sentence) -> set[str]:
    return _marks(map(sentence.vocabulary.face, sentence.stems), sentence.stems)


def _marks_in(rule: Earlier, node: Node) -> set[str]:
    return _marks((n.value for n in node.walk() if n.kind == "FACE"), _stems(rule, node))


def _sparing(sentence: Sentence, start: int) -> Found:
    """With no words: a score for each of some cards, less a part that the sentence names."""
    found = []
    for rule in _named(sentence):
        reward = rule.tree.find("for_each") if rule.tree.kind == "closing" else None
        if reward and _is_part(_marks_said(sentence), rule, cards := reward.children[0]):
            found.append(_with(rule, cards.end, cards.end, "except $cards"))
    for text in found:
        yield start, _phrase(sentence, text, start, start)._replace(doubt=len(found) - 1)


def _narrowed(sentence: Sentence, start: int) -> Found:
    """With no words: a score for each of some cards, of which the sentence names only some."""
    marks, is_coloured = _marks_said(sentence), not {"red", "black"}.isdisjoint(sentence.stems)
    found = []
    for rule in _named(sentence):
        reward = rule.tree.find("for_each") if rule.tree.kind == "closing" else None
        for cards in reward.children[:1] if reward else ():
            for item in cards.children if cards.kind == "list" else [cards]:
                own = _marks_in(rule, item)
                is_cut = is_coloured or any(m.islower() != o.islower() for m in marks for o in own)
                if own and own <= marks and is_cut and item.kind == "NAME":
                    found.append(_with(rule, item.start, item.end, "$cards"))
    for text in found if len(found) == 1 else ():
        yield start, _phrase(sentence, text, start, start)


def _is_part(marks: set[str], rule: Earlier, cards: Node) -> bool:
    """Whether a list of ranks, suits or cards has some that are so marked."""
    items = cards.children if cards.kind == "list" else [cards]
    return any((own := _marks_in(rule, item)) and own <= marks for item in items)


def _any_score(sentence: Sentence, start: int) -> Found:
    """With no words: the name of each `score` rule, those most like the sentence first."""
    stems, marks = {*sentence.stems}, _marks_said(sentence)

    def likeness(rule: Earlier) -> int:
        shared = stems & {*_stems(rule, rule.tree)}
        return len(shared) + len(marks & _marks_in(rule, rule.tree))

    for rule in sorted(filter(_closing_name, _named(sentence)), key=likeness, reverse=True):
        yield start, _phrase(sentence, rule.statement.label or "", start, start)


def _score_name(sentence: Sentence, start: int) -> Found:
    for end, rules in (*_by_name(sentence, start), *_by_feat(sentence, start, loosely=True)):
        for name in filter(None, map(_closing_name, rules)):
            yield end, _phrase(sentence, name, start, end)._replace(doubt=len(rules) - 1)


def _scales(sentence: Sentence, tree: Node, seen: set[Key]) -> Iterator[Key]:
    for node in tree.walk():
        if node.kind == "SCALE" and node.value != ("value",):
            yield node.value
        elif node.kind == "NAME" and node.value not in seen:
            seen.add(node.value)
            if body := definition(node.value, sentence.vocabulary):
                yield from _scales(sentence, body, seen)


def _scale_of(sentence: Sentence, start: int) -> Found:
    """The one table of values that a rule or a term goes by: "merit" for "the primiera"."""
    named = [(end, rule.tree) for end, rules in _by_name(sentence, start) for rule in rules]
    for length, name in sentence.names_at(start):
        if body := definition(name.key, sentence.vocabulary):
            named.append((start + length, body))
    for end, tree in named:
        if len(scales := {*_scales(sentence, tree, set())}) == 1:
            yield end, _phrase(sentence, sentence.vocabulary.scales[scales.pop()].text, start, end)


def _compels(rule: Earlier) -> bool:
    """Whether all it says is that a capture must be made."""
    words = _stems(rule, rule.tree)
    is_ban = rule.tree.kind == "ban" and words[-5:] == ("trail", "if", "it", "can", "capture")
    return is_ban or rule.tree.kind == "compulsion"


def _bars_trailing(rule: Earlier) -> bool:
    banned = rule.tree.find("banned") if rule.tree.kind == "ban" else None
    return _compels(rule) or (banned is not None and banned.words == "trail")


def _eased(sentence: Sentence, start: int) -> Found:
    """With no words: the rule that compels a capture, with a blank for when it does not."""
    rules = [*filter(_compels, _named(sentence))]
    for rule in rules if len(rules) == 1 and not rules[0].tree.find("whole_hand") else ():
        text = f"{rule.statement.label}: {rule.statement.text} , unless $case"
        if rule.tree.kind == "compulsion":
            duty = "must make a move where it captures or if $case if it can"
            text = _with(rule, rule.tree.children[0].end, len(rule.statement.text), duty)
        yield start, _phrase(sentence, text, start, start)


def _comes_first(rule: Earlier) -> bool:
    """Whether it has any card take a single one, where it can, and not a sum."""
    tree = rule.tree
    is_first = tree.kind == "take" and tree.find("instead") and not tree.find("groups", "if")
    return bool(is_first) and _stems(rule, tree)[:4] == ("card", "take", "one", "card")


def _own_priced(sentence: Sentence, start: int) -> Found:
    """The score that the sentence replaces by name, if it is for just these words."""
    own = rule_key(sentence.statement.label or "")
    for end, rules in _by_feat(sentence, start, loosely=True):
        for rule in rules:
            is_own = rule_key(rule.statement.label or "") == own and rule.tree.kind == "closing"
            if is_own and not rule.tree.find("for_most") and (text := _priced(rule)):
                yield end, _phrase(sentence, text, start, end)


def _rule_name(sentence: Sentence, start: int) -> Found:
    """With the names of its special cases, as "basra by the seven" is of "basra"."""
    for end, (rule, *_) in _by_name(sentence, start):
        names = [each.statement.label or "" for each in (rule, *_special_cases(sentence, rule))]
        yield end, _phrase(sentence, " , ".join(names), start, end)


def _scored(sentence: Sentence, start: int, loosely: bool = False) -> Found:
    for end, rules in _by_feat(sentence, start, loosely):
        names = " , ".join(rule.statement.label or "" for rule in rules)
        yield end, _phrase(sentence, names, start, end)


def _names_of(fits: Callable[[Earlier], bool]) -> Callable[[Sentence, int], Found]:
    """A sort with no words, for the names of the rules of some kind."""

    def names(sentence: Sentence, start: int) -> Found:
        if text := " , ".join(r.statement.label or "" for r in _named(sentence) if fits(r)):
            yield start, _phrase(sentence, text, start, start)

    return names


def _clears(rule: Earlier) -> bool:
    """Whether it lets certain cards take the table, whatever lies there."""
    pool = rule.tree.find("pool") if rule.tree.kind == "take" else None
    is_table = pool is not None and rule.statement.text[pool.start : pool.end].lower() == "table"
    return is_table and not rule.tree.find("if", "unless")


def _clearing(sentence: Sentence, start: int) -> Found:
    for rule in filter(_clears, _named(sentence)):
        rest = rule.statement.text[rule.tree.children[0].end :]
        yield start, _phrase(sentence, f"$card {rest}", start, start)


def _clearing_without(sentence: Sentence, start: int) -> Found:
    """With no words: a rule for taking the table, less the cards that the sentence names."""
    marks = _marks_said(sentence)
    for rule in filter(_clears, _named(sentence)):
        subject = rule.tree.children[0]
        own = _marks_in(rule, subject)
        is_all = own and own == marks and {"red", "black"}.isdisjoint(sentence.stems)
        if is_all or sentence.stems[: len(said := _stems(rule, subject))] == said:
            yield start, _phrase(sentence, f"drop {rule.statement.label}", start, start)
        elif not (own and marks) or _is_part(marks, rule, subject):
            text = _with(rule, subject.end, subject.end, "except $cards")
            yield start, _phrase(sentence, text, start, start)


def _total_made(sentence: Sentence, start: int) -> Found:
    """With no words: the rule for making a fixed total, with a blank for it."""
    totals = [(r, n) for r in _named(sentence) if (n := r.tree.find("makes_with_it"))]
    for rule, target in totals if len(totals) == 1 else ():
        text = _with(rule, target.children[0].start, target.children[0].end, "$total")
        yield start, _phrase(sentence, text, start, start)


def _scored_moment(sentence: Sentence, start: int) -> Found:
    """A feat that goes by the name of the rule which rewards it."""
    for end, (named, *_) in _by_name(sentence, start):
        marks = _marks_played(sentence, start, end)
        rule, *_ = *_covering(sentence, [named], marks), named
        effects, text = rule.tree.find("effects"), rule.statement.text
        is_term = any(length == end - start for length, _ in sentence.names_at(start))
        if effects and rule.tree.children[0].kind == "move" and _points(rule) and not is_term:
            moment = text[: effects.start].rstrip(", ") + " , if it is $card"
            if _leaves_out(rule, marks):
                cards = rule.tree.children[0].children[0]
                moment = f"when $card {text[cards.end : effects.start]}".rstrip(", ")
            elif not marks and (either := _any_of([rule, *_special_cases(sentence, rule)])):
                moment = either
            yield end, _phrase(sentence, _to_the_last(sentence, rule, moment), start, end)


def _admitted(sentence: Sentence, start: int) -> Found:
    """A feat's usual points, for a card that its rule excepts."""
    for end, (rule, *_) in _by_name(sentence, start):
        marks = _marks_played(sentence, start, end)
        if _leaves_out(rule, marks) and not _covering(sentence, [rule], marks):
            rest = rule.statement.text[rule.tree.children[0].children[0].end :]
            yield end, _phrase(sentence, f"when $card {rest}", start, end)


def _all_ties(sentence: Sentence, start: int) -> Found:
    """With no words: every contest that is scored, with a blank for what a tie gives."""
    if text := " // ".join(filter(None, map(_tied, _named(sentence)))):
        yield start, _phrase(sentence, text, start, start)


def _any_of(rules: list[Earlier]) -> str | None:
    """One moment for a feat and its special cases."""
    cases = []
    for rule in rules:
        moment, *provisos, _ = rule.tree.children
        if not rules[1:] or moment.kind != "move" or any(n.kind != "if" for n in provisos):
            return None
        text, cards = rule.statement.text, moment.children[0]
        tests = [f"( {text[node.start : node.end].lstrip(', ')[2:]} )" for node in provisos]
        cases.append(" and ".join([f"it is ( {text[cards.start : cards.end]} )", *tests]))
    return f"when $card {text[cards.end : moment.end]} , if {' or if '.join(cases)}"


def _named_card(sentence: Sentence, start: int) -> Found:
    """A card by the name of the rule that scores it, where the words around it speak of a card."""
    for end, (rule, *_) in _by_name(sentence, start):
        reward = rule.tree.find("for_all") if rule.tree.kind == "closing" else None
        is_listed = sentence.stems[:start][-1:] in (("and",), ("or",))
        before = {*sentence.stems[0 if is_listed else max(start - 1, 0) : start]}
        after = {*sentence.stems[end : end + 1]}
        is_card = before & _BEFORE_A_CARD or after & _AFTER_A_CARD or ("play" in before and after)
        if is_card and reward and (card := reward.children[0]).kind == "FACE":
            yield end, _phrase(sentence, rule.statement.text[card.start : card.end], start, end)


def _contest_won(sentence: Sentence, start: int) -> Found:
    """What it takes to win a contest that is scored: "most diamonds" for "coins"."""
    for end, rules in (*_by_name(sentence, start), *_by_feat(sentence, start, loosely=True)):
        for rule in rules:
            reward = rule.tree.find("for_most", "for_best") if rule.tree.kind == "closing" else None
            if reward and len(reward.children) == 1:
                feat = rule.statement.text[reward.start : reward.end].removeprefix("for")
                yield end, _phrase(sentence, f"the player has {feat}", start, end)


def _deal_but(part: int) -> Callable[[Sentence, int], Found]:
    """The deal as it stands, with a blank for the size of the hands (0) or of the table (1)."""

    def deal(sentence: Sentence, start: int) -> Found:
        deals = [
            rule for rule in sentence.earlier if rule.inherited and rule.tree.kind == "dealing"
        ]
        text = ("deal $size each", "")[part]
        for rule in deals[-1:]:
            table = rule.tree.find("opening_table")
            if node := (table and table.children[0]) if part else rule.tree.children[0]:
                old = rule.statement.text
                text = f"{old[: node.start]} $size {old[node.end :]}"
        if text:
            yield start, _phrase(sentence, text, start, start)

    return deal


def _hand_as_dealt(sentence: Sentence, start: int) -> Found:
    """Its size, in a game where a hand only ever shrinks by the card played."""
    kinds = {node.kind for rule in sentence.earlier for node in rule.tree.walk()}
    deals = [rule.tree for rule in sentence.earlier if rule.tree.kind == "dealing"]
    if deals and kinds.isdisjoint(("draw", "deal_to", "together", "refill")):
        size = deals[-1].children[0]
        if size.kind == "numbers":
            yield start, _phrase(sentence, str(size.children[0].value), start, start)


def _the_target(sentence: Sentence, start: int) -> Found:
    targets = [rule.tree for rule in sentence.earlier if rule.tree.kind == "target"]
    for tree in targets[-1:]:
        if [child.kind for child in tree.children] == ["NUMBER"]:
            yield start, _phrase(sentence, str(tree.children[0].value), start, start)


def _the_pack(sentence: Sentence, start: int) -> Found:
    """The cards that the game is played with, if it has one of each."""
    rules = [r for r in sentence.earlier if r.tree.kind in ("pack_lacks", "pack_has", "own_pack")]
    if all(rule.tree.kind == "pack_lacks" and len(rule.tree.children) == 1 for rule in rules):
        lacks = [(rule.statement.text, rule.tree.children[0]) for rule in rules]
        text = "".join(f" except ( {text[node.start : node.end]} )" for text, node in lacks)
        yield start, _phrase(sentence, f"card{text}", start, start)


INHERITED: dict[str, Callable[[Sentence, int], Found]] = {
    "RULE_NAME": _rule_name,
    "SCORED": _scored,
    "SCORED_LOOSELY": lambda sentence, start: _scored(sentence, start, loosely=True),
    "SCORED_MOMENT": _scored_moment,
    "PRICED_NAME": _amended(_priced, True, False),
    "PRICED_FEAT": _amended(_priced, False, True),
    "PRICED_ANEW": _amended(_priced, False, True, own=True),
    "PRICED_OUTRIGHT": _amended(_reckoned, True, True),
    "OWN_PRICED": _own_priced,
    "DOUBLED": _amended(_doubled, True, True),
    "SPECIAL": _amended(_special, True, True),
    "TWICE": _amended(_twice, True, True, own=True),
    "TWO_PRICES": _amended(_two_prices, True, True, own=True),
    "CAPPED": _amended(_capped, True, True, own=True),
    "WITHOUT_A_SUIT": _amended(_without_a_suit, True, True, own=True),
    "PROVIDED": _amended(_provided, True, True, own=True),
    "UNCONDITIONAL": _amended(_unconditional, True, True),
    "TIED": _amended(_tied, True, True, own=True),
    "CLEARING": _clearing,
    "CLEARING_WITHOUT": _clearing_without,
    "TOTAL_MADE": _total_made,
    "CLEARING_NAME": _names_of(_clears),
    "SUMMING_NAME": _names_of(
        lambda rule: rule.tree.kind == "take" and bool(rule.tree.find("groups"))
    ),
    "USUAL": _usual,
    "CONTEST": _amended(_contest, True, True),
    "TALLIED": _amended(_tallied, True, True, own=True),
    "SWEEP_PROVIDED": _amended(_for_a_sweep, True, True, own=True),
    "SCORE_NAME": _score_name,
    "ANY_SCORE": _any_score,
    "CATEGORY": _category,
    "SPARING": _sparing,
    "SPECIAL_AT_SCORING": _amended(_special_at_scoring, True, True),
    "ADMITTED": _admitted,
    "ALL_TIES": _all_ties,
    "NARROWED": _narrowed,
    "NAMED_CARD": _named_card,
    "CONTEST_WON": _contest_won,
    "SCALE_OF": _scale_of,
    "COMPULSION": _names_of(_compels),
    "EASED": _eased,
    "TRAILING_BANS": _names_of(_bars_trailing),
    "SINGLE_FIRST": _names_of(_comes_first),
    "DEAL_BUT_HANDS": _deal_but(0),
    "DEAL_BUT_TABLE": _deal_but(1),
    "THE_TARGET": _the_target,
    "HAND_AS_DEALT": _hand_as_dealt,
    "THE_PACK": _the_pack,
}
