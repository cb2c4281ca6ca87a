"""The moves on offer to a person, however many, and what a typed line picks from them."""

from collections import Counter
from collections.abc import Callable

from fishbook._table.asking import whole_number
from fishbook._table.scene import PAGE, Scene
from fishbook.dsl.english import counted
from fishbook.dsl.model import Notation, NotationError
from fishbook.playtest.engine import UNSEEN, History, Move, Sight

_QUOTED = 200


class Refusal(Exception):
    """What was typed picks no move. `card` is the card it would have played, if it names one."""

    def __init__(self, message: str, card: str | None = None) -> None:
        super().__init__(message if len(message) < 3 * _QUOTED else message[:_QUOTED] + "...")
        self.card = card


class Chooser:
    """A move keeps its number through every page and search of one turn.

    `trouble` says why no moves can be listed, if so. One can still be typed.
    """

    def __init__(self, history: History, scene: Scene) -> None:
        self.history, self.scene = history, scene
        self.notation = Notation(history.game.rulebook.pack)
        self.offer: dict[str, Move] = {}
        self.trouble = ""
        try:
            self.offer = history.offer()
        except history.game.module.RulesError as error:
            self.trouble = str(error).partition("\n")[0]  # the rest shows every hand
        places = {face.text: place for place, face in enumerate(history.game.rulebook.pack)}

        def order(text: str) -> tuple[int, int, int]:
            """By card: its captures, the largest first, then its builds, then its trail."""
            words = text.split()
            kind = 2 if len(words) == 1 else int(words[1] == "builds")
            return places[words[0]], kind, -len(words)

        self.texts = sorted(self.offer, key=order)
        self._unlisted: list[tuple[int, str]] = []

    def opening(self) -> list[str]:
        """Every move if they fit a page; otherwise the first few of each card."""
        if self.trouble:
            return [f"No moves can be listed: {self.trouble}", "Type a move, undo or quit."]
        if len(self.texts) <= PAGE:
            return self.search([])
        totals = Counter(text.partition(" ")[0] for text in self.texts)
        share, so_far = max(1, PAGE // 2 // len(totals)), Counter[str]()
        shown: list[tuple[int, str]] = []
        self._unlisted = []
        for number, text in enumerate(self.texts, start=1):
            card = text.partition(" ")[0]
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
        return self._list(lambda text: text.partition(" ")[0] == card)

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
        raise Refusal(f"{word!r} is not a card of this pack.")

    def describe(self, move: Move) -> str:
        """A move of `offer`, with its number."""
        text = next(text for text, offered in self.offer.items() if offered == move)
        return f"{self.texts.index(text) + 1}) {self.scene.cards.text(text)}"

    def pick(self, typed: str) -> Move:
        """The move that a number or a move's text stands for. Raises `Refusal`."""
        words = typed.replace(",", " ").split()
        if (number := whole_number(typed.rstrip(").").replace(",", ""))) is not None:
            if not 1 <= number <= len(self.texts):
                known = f"run from 1 to {len(self.texts)}" if self.texts else "have no numbers"
                raise Refusal(f"There is no move {number}: the moves {known}.")
            return self.offer[self.texts[number - 1]]
        card = self.notation.find(words[0]) if words else None
        unseen = words.count(UNSEEN)
        try:
            # A card stands in for those face down, so that the rest can be put in order.
            text = self.notation.move(" ".join(card or w if w == UNSEEN else w for w in words))
        except NotationError as error:
            advice = "" if card else " Type a move, its number, or help."
            reason = error if error.word else f"{typed!r} is not a move"
            if card and not error.word:
                reason = f"{reason}: write one like 7H, 8S takes 2D 6C, or 3D builds 8 on 5C"
            raise Refusal(f"{reason}.{advice}", card) from None
        if unseen:
            first, *rest = text.split()
            for _ in range(min(unseen, rest.count(first))):
                rest.remove(first)
            text = " ".join([first, *rest, *[UNSEEN] * unseen])
        return self.offer[text] if text in self.offer else self._off_the_list(text)

    def _off_the_list(self, text: str) -> Move:
        history, card = self.history, text.partition(" ")[0]
        module, view = history.game.module, history.moments[-1].view(history.deal.turn)
        if UNSEEN in text:
            raise Refusal(f"{text} is not a legal move.", card)
        # The deal's own answer would tell whether a guess at a face-down card was right.
        if UNSEEN in view.get("hidden", ""):
            unseen = Sight(module, view).unseen
            if guess := next((word for word in text.split()[1:] if word in unseen), None):
                raise Refusal(f"You cannot see {guess}. Write {UNSEEN} for a face-down card.", card)
        try:
            history.after(text)
        except module.IllegalMove as error:
            raise Refusal(f"{error}.", card) from None
        except module.RulesError:
            pass  # the move is legal, and the fault will be reported when it is made
        return text
