"""Sorts that stand for a rule already in force, so that "a sweep is worth 2" can amend it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.syntax import RANKS, SUITS, Key, Node, key_of, rule_key, split_words

Found = Iterator[tuple[int, Phrase]]
_Rewrite = Callable[[Earlier], str | None]
_LONGEST = 6


def _named(sentence: Sentence) -> list[Earlier]:
    return [rule for rule in sentence.earlier if rule.inherited and rule.statement.label]


def _phrase(sentence: Sentence, text: str, start: int, end: int) -> Phrase:
    place = sentence.place(start, end)
    return Phrase(tuple(Piece(word, *place, made=False) for word in text.split()))


def _ends(sentence: Sentence, start: int) -> range:
    return range(start + 1, min(start + _LONGEST, len(sentence.words)) + 1)


def _by_name(sentence: Sentence, start: int) -> Iterator[tuple[int, list[Earlier]]]:
    for end in _ends(sentence, start):
        key = rule_key(sentence.statement.text[slice(*sentence.place(start, end))])
        if rules := [r for r in _named(sentence) if rule_key(r.statement.label or "") == key]:
            yield end, rules


def _by_feat(
    sentence: Sentence, start: int, loosely: bool = False
) -> Iterator[tuple[int, list[Earlier]]]:
    """The rules that give points for these words, but for one that the sentence replaces anyway."""
    own = rule_key(sentence.statement.label or "")
    feats = [
        (rule, _feats(rule, loosely))
        for rule in _named(sentence)
        if loosely or rule_key(rule.statement.label or "") != own
    ]
    for end in _ends(sentence, start):
        said = tuple(sentence.vocabulary.face(stem) or stem for stem in sentence.stems[start:end])
        if rules := [rule for rule, keys in feats if said in keys]:
            yield end, rules


def _feats(rule: Earlier, loosely: bool) -> set[Key]:
    """Ways to say what a rule gives points for. Taken `loosely`, "spades" is "most spades"."""
    tree = rule.tree
    if tree.kind == "event" and _points(rule) and (doing := tree.children[0].find("doing")):
        return {term.value for term in doing.children if term.kind == "NAME"}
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


def _doubled(rule: Earlier) -> str | None:
    priced, points = _priced(rule), _points(rule)
    return priced and points and priced.replace("$points", str(2 * points.children[0].value))


def _special(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := _points(rule)):
        return None
    usual = rule.statement.text[points.start : points.end]
    return _with(rule, points.start, points.end, f"$points if $case , otherwise {usual}")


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
    reward = rule.tree.find("for_most", "for_fewest", "for_best", "for_lowest")
    return reward and _with(rule, reward.children[0].end, reward.end, "$tie")


def _amended(rewrite: _Rewrite, by_name: bool, by_feat: bool) -> Callable[[Sentence, int], Found]:
    def amended(sentence: Sentence, start: int) -> Found:
        found = [*_by_name(sentence, start)] if by_name else []
        for end, rules in found + ([*_by_feat(sentence, start)] if by_feat else []):
            for rule in rules:
                if text := rewrite(rule):
                    phrase = _phrase(sentence, text, start, end)
                    yield end, phrase._replace(doubt=len(rules) - 1)

    return amended


def _own_priced(sentence: Sentence, start: int) -> Found:
    """The score that the sentence replaces by name, if it is for just these words."""
    own = rule_key(sentence.statement.label or "")
    for end, rules in _by_feat(sentence, start, loosely=True):
        for rule in rules:
            is_own = rule_key(rule.statement.label or "") == own and rule.tree.kind == "closing"
            if is_own and not rule.tree.find("for_most") and (text := _priced(rule)):
                yield end, _phrase(sentence, text, start, end)


def _rule_name(sentence: Sentence, start: int) -> Found:
    for end, rules in _by_name(sentence, start):
        yield end, _phrase(sentence, rules[0].statement.label or "", start, end)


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


def _scored_moment(sentence: Sentence, start: int) -> Found:
    """A feat that goes by the name of the rule which rewards it."""
    for end, (rule, *_) in _by_name(sentence, start):
        effects, text = rule.tree.find("effects"), rule.statement.text
        is_term = any(length == end - start for length, _ in sentence.names_at(start))
        if effects and rule.tree.children[0].kind == "move" and _points(rule) and not is_term:
            moment = text[: effects.start].rstrip(", ")
            yield end, _phrase(sentence, f"{moment} , if it is $card", start, end)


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
    "OWN_PRICED": _own_priced,
    "DOUBLED": _amended(_doubled, True, True),
    "SPECIAL": _amended(_special, True, True),
    "TWICE": _amended(_twice, True, True),
    "PROVIDED": _amended(_provided, True, True),
    "UNCONDITIONAL": _amended(_unconditional, True, True),
    "TIED": _amended(_tied, True, True),
    "CLEARING": _clearing,
    "CLEARING_NAME": _names_of(_clears),
    "SUMMING_NAME": _names_of(
        lambda rule: rule.tree.kind == "take" and bool(rule.tree.find("groups"))
    ),
    "COMPULSION": _names_of(lambda rule: rule.tree.kind == "compulsion"),
    "DEAL_BUT_HANDS": _deal_but(0),
    "DEAL_BUT_TABLE": _deal_but(1),
    "THE_TARGET": _the_target,
    "HAND_AS_DEALT": _hand_as_dealt,
    "THE_PACK": _the_pack,
}
