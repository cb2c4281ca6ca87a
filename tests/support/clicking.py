"""A person at an exported page, with the Python module beside them to say what should be so."""

import json
import random
from collections import Counter

from fishbook._export import page, parcel
from fishbook.compiler.loading import load_module
from fishbook.dsl.load import load_rulebook

PHONE, DESKTOP = {"width": 390, "height": 760}, {"width": 1280, "height": 800}
CORNER = {"x": 7, "y": 16}  # of a card, which shows however much the next overlaps it
KEPT = (
    """() => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes("match"))[1])"""
)


class Visitor:
    def __init__(self, browser, folder, rulebook, pace=0, **options):
        book = load_rulebook(rulebook)
        self.game, self.folder = load_module(book), folder
        self.file = folder / "table.html"
        self.file.write_text(page(parcel(book)), encoding="utf-8")
        self.context = browser.new_context(**{"viewport": DESKTOP, "offline": True, **options})
        self.context.set_default_timeout(60_000)
        self.context.add_init_script(f"localStorage.setItem('fishbook pace', '{pace}')")
        self.complaints = []
        self.page = self.open_tab()

    def open_tab(self):
        tab = self.context.new_page()
        tab.on("pageerror", lambda error: self.complaints.append(str(error)))
        tab.on("console", lambda message: self.complaints.append(message.text))
        tab.goto(self.file.as_uri())
        return tab

    def press(self, name):
        self.page.locator(".floor:not([inert]), .cover").get_by_role(
            "button", name=name, exact=True
        ).click()

    def deck(self, players, seed, top=""):
        """A seeded deck that is not thrown in, with these cards first."""
        chance = random.Random(seed)
        while True:
            rest = list((Counter(self.game.PACKS[players]) - Counter(top.split())).elements())
            cards = top.split() + chance.sample(rest, len(rest))
            try:
                self.game.Deal(players, deck=cards)
                return " ".join(cards)
            except ValueError:
                assert not top

    def sit(self, players, seed=1, top=""):
        """Takes the first seat at a known deal, by opening its record."""
        record = self.folder / "start.jsonl"
        record.write_text(json.dumps({"players": players, "deck": self.deck(players, seed, top)}))
        self.open_record(record)
        self.press("Play on")
        self.wait()

    def open_record(self, record):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a record…")
        chooser.value.set_files(record)

    def wait(self):
        self.page.wait_for_selector('[aria-busy="false"]', state="attached")

    def log(self):
        return self.page.evaluate(KEPT)["log"]

    def match(self):
        """The page's match, as Python has it."""
        log = self.log()
        match = self.game.Match(log["players"], deck=log["deals"][0]["deck"])
        for number, deal in enumerate(log["deals"]):
            if number:
                match.next_deal(deck=deal["deck"])
            for move in deal["play"]:
                match.deal.play(move)
        return match

    def drawn(self):
        """The faces that are anywhere in the page."""
        texts = self.page.eval_on_selector_all(".card", "all => all.map(it => it.dataset.card)")
        return set(texts) - {"??"}

    def tap(self, card, within=".cloth"):
        token = self.page.locator(f'{within} .token:not(.picked):has([data-card="{card}"])')
        token.first.click(position=CORNER)

    def make(self, text):
        """Makes a move by its cards, and its button once it has one."""
        made = len(self.log()["deals"][-1]["play"])
        words = text.split()
        cards = [word for word in words if word in (*self.game.CARDS, "??")]
        if words[0] == "call" and cards:
            opener = self.page.get_by_role("button", name=f"{words[1].capitalize()}…")
            if opener.count():
                opener.click()
        button = self.page.locator(f'.move[value="{text}"]')
        option = self.page.locator(f'.chooser:has(.move) select:has([value="{text}"])')
        while not button.count() and len(self.log()["deals"][-1]["play"]) == made:
            if option.count():
                option.select_option(text)
                button = option.locator("xpath=../button")
                break
            picked = self.page.eval_on_selector_all(
                ".picked .card", "all => all.map(it => it.dataset.card)"
            )
            if not (wanted := list(Counter(cards) - Counter(picked))):
                break
            is_played = words[0] != "call" and not picked
            open_cards = self.page.eval_on_selector_all(
                ".open .card", "all => all.map(it => it.dataset.card)"
            )
            card = next((each for each in wanted if each in open_cards), wanted[0])
            self.tap(card, ".hand" if is_played else ".cloth")
            self.wait()
        if len(self.log()["deals"][-1]["play"]) == made:
            button.click()
        self.wait()
        assert self.log()["deals"][-1]["play"][made] == text

    def play_out(self, seed=1):
        """Plays the deal to its end at random, and sees that only the seat's own view is drawn."""
        chance, made = random.Random(seed), []
        while not (deal := self.match().deal).over:
            view = deal.view(deal.turn)
            on_show = {*view["hands"][deal.turn].split(), *view["table"].split()[-1:]} - {"??"}
            known = set(json.dumps(view).replace('"', " ").split())
            assert on_show <= self.drawn() <= known
            made.append(chance.choice(deal.visible_moves()))
            self.make(made[-1])
        return made

    def saved_record(self):
        self.press("More")
        with self.page.expect_download() as download:
            self.press("Save the record")
        file = self.folder / "elsewhere" / download.value.suggested_filename
        download.value.save_as(file)
        return file
