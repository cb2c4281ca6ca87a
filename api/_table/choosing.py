"""The moves on offer to a person, however many, and what a typed line picks from them."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby

from fishbook._table.asking import whole_number
from fishbook._table.scene import PAGE, Scene
from fishbook.dsl.english import counted
from fishbook.dsl.model import Notation, NotationError
from fishbook.playtest.engine import UNSEEN, History, Move, Sight

_QUOTED = 200
_KINDS = ("capture", "build", "trail")


def head(text: str) -> str:
    """The first card that a move plays, or its call."""
    return " ".join(text.split()[: 2 if text.startswith("call ") else 1])


class Refusal(Exception):
    """What was typed picks no move. `card` is the card or call that it names, if any."""

    def __init__(self, message: str, card: str | None = None) -> None:
        super().__init__(message if len(message) < 3 * _QUOTED else message[:_QUOTED] + "...")
        self.card = card


class Chooser:
    """A move keeps its number through every page and search of one turn.

    `trouble` says why no moves can be listed, if so. One can still be typed.
    """

    def __init__(self, history: History, scene: Scene) -> None:
        self.history, self.scene = history, scene
        self.notation = Notation.of(history.game.rulebook)
        self.offer: dict[str, Move] = {}
        self.trouble = ""
        self.is_question = "asked" in history.moments[-1].view(history.deal.turn)
        try:
            self.offer = history.offer()
        except history.game.module.RulesError as error:
            self.trouble = str(error).partition("\n")[0]  # the rest shows every hand
        rulebook = history.game.rulebook
        self.calls = {call.name: call.names for call in rulebook.calls}
        heads = [*(face.text for face in rulebook.pack), *(f"call {name}" for name in self.calls)]
        places = {text: place for place, text in enumerate(heads)}

        def order(text: str) -> tuple[int, int, int]:
            """By card: its captures, the largest first, then its builds, then its trail."""
            kind = self.offer[text].kind
            if kind == "call":
                return places[head(text)], 0, 0
            return places[head(text)], _KINDS.index(kind), -len(text.split())

        self.texts = sorted(self.offer, key=order)
        self._unlisted: list[tuple[int, str]] = []

    def opening(self) -> list[str]:
        """Every move if they fit a page; otherwise the first few of each card."""
        if self.trouble:
            return [f"No moves can be listed: {self.trouble}", "Type a move, undo or quit."]
        if len(self.texts) <= PAGE:
            return self.search([])
        totals = Counter(map(head, self.texts))
        share, so_far = max(1, PAGE // 2 // len(totals)), Counter[str]()
        shown: list[tuple[int, str]] = []
        self._unlisted = []
        for number, text in enumerate(self.texts, start=1):
            card = head(text)
            so_far[card] += 1
            early = so_far[card] <= share or card == text
            (shown if early else self._unlisted).append((number, text))
        busiest = totals.most_common(1)[0][0]
        return [
            *self.scene.menu(shown),
            f"These are {len(shown)} of {len(self.texts):,} moves. Type more for the rest,"
            f" or search: list {busiest}",
        ]

    def search(self, words: list[str]) -> list[str]:
        """The first page of the moves that have all these cards, words and values."""
        wanted = Counter(map(self._search_word, words))
        return self._list(lambda text: all(text.split().count(w) >= n for w, n in wanted.items()))

    def moves_of(self, card: str | None) -> list[str]:
        return self._list(lambda text: head(text) == card)

    def _list(self, fits: Callable[[str], bool]) -> list[str]:
        self._unlisted = [(n, text) for n, text in enumerate(self.texts, start=1) if fits(text)]
        return self.more() if self._unlisted else ["There are no such moves."]

    def more(self) -> list[str]:
        page, self._unlisted = self._unlisted[:PAGE], self._unlisted[PAGE:]
        if not page:
            return ["There are no more. Type list to start again."]
        lines = self.scene.menu(page)
        if self._unlisted:
            rest = counted(len(self._unlisted), "more move")
            lines.append(f"{rest}: type more, or list and some cards to narrow them.")
        return lines

    def _search_word(self, word: str) -> str:
        if card := self.notation.find(word):
            return card
        if word.lower() in ("take", "takes", "build", "builds"):
            return word.lower().removesuffix("s") + "s"
        if word == UNSEEN or word.lower() == "on" or whole_number(word):
            return word.lower()
        calls = " ".join(text for text in self.texts if text.startswith("call ")).split()
        if said := next((each for each in calls if each.lower() == word.lower()), None):
            return said
        if word.lower() in self.calls or (self.calls and word.lower() in ("call", "calls")):
            return word.lower() if word.lower() in self.calls else "call"
        raise Refusal(f"{word!r} is not a card of this pack.")

    def describe(self, move: Move) -> str:
        """A legal move as it is offered, with its number. Others may look just like it."""
        text = self.history.deal._told(move, self.history.deal.turn)
        return f"{self.texts.index(text) + 1}) {self.scene.cards.text(text)}"

    def pick(self, typed: str) -> Move | str:
        """The move that a number or a move's text stands for. Raises `Refusal`."""
        words = typed.replace(",", " ").split()
        if (number := whole_number(typed.rstrip(").").replace(",", ""))) is not None:
            if not 1 <= number <= len(self.texts):
                known = f"run from 1 to {len(self.texts)}" if self.texts else "have no numbers"
                raise Refusal(f"There is no move {number}: the moves {known}.")
            return self.offer[self.texts[number - 1]]
        card = self.notation.find(words[0]) if words else None
        if words and not card and words[0].lower() in self.calls:
            words.insert(0, "call")
        if self.calls and words and words[0].lower() == "call":
            card = " ".join(words[:2]).lower()
            if not words[1:]:
                raise Refusal(f"Name the call: {', '.join(self.calls)}.")
        if UNSEEN in words:
            for text, move in self.offer.items():
                if self._gist(text.split()) == self._gist(words):
                    return move
            raise Refusal(f"{' '.join(words)} is not a legal move.", card)
        try:
            text = self.notation.move(" ".join(words))
        except NotationError as error:
            advice = "" if card else " Type a move, its number, or help."
            is_call = card and card.startswith("call ")
            reason = error if error.word or is_call else f"{typed!r} is not a move"
            if card and not (error.word or is_call):
                reason = f"{reason}: write one like 7H, 8S takes 2D 6C, or 3D builds 8 on 5C"
            raise Refusal(f"{reason}.{advice}", card) from None
        return self.offer[text] if text in self.offer else self._off_the_list(text)

    def _gist(self, words: list[str]) -> list[list[str]]:
        """A move's words in output form, with each run of cards in one fixed order."""
        runs = groupby(words, lambda word: word == UNSEEN or bool(self.notation.find(word)))
        return [
            sorted(self.notation.find(word) or word for word in run)
            if are_cards
            else [word.lower() for word in run]
            for are_cards, run in runs
        ]

    def _off_the_list(self, text: str) -> str:
        history, card = self.history, head(text)
        module = history.game.module
        sight = Sight(history.game, history.moments[-1].view(history.deal.turn))
        # Even to accept a move would tell that a guess at a face-down card was right.
        if sight.veiled and self.calls.get(card.removeprefix("call ")) not in ("rank", "suit"):
            words = text.removeprefix(card).split()
            unseen = set(sight.unseen) - set(sight.seen)
            if guess := next((word for word in words if word in unseen), None):
                raise Refusal(f"You cannot see {guess}. Write {UNSEEN} for a face-down card.", card)
        try:
            history.after(text)
        except module.IllegalMove as error:
            raise Refusal(f"{error}.", card) from None
        except module.RulesError:
            pass  # the move is legal, and the fault will be reported when it is made
        return text
