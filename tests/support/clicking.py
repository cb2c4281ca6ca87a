"""A person at an exported page, with the Python module beside them to say what should be so."""

import json
import random
import re
from collections import Counter
from functools import cache

from fishbook._export import page, parcel
from fishbook.compiler.loading import load_module
from fishbook.dsl.load import load_rulebook

PHONE, DESKTOP = {"width": 390, "height": 760}, {"width": 1280, "height": 800}
KEPT = (
    """() => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes("match"))[1])"""
)
NEXT_TAP = """([text, played, taken, opener]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cardsOf = (token) => [...token.querySelectorAll(".card")].map((it) => it.dataset.card);
  const lacking = (wanted, tokens) => tokens.flatMap(cardsOf).reduce(
    (left, card) => left.filter((_, at) => at !== left.indexOf(card)), wanted);
  const next = (wanted, selector) => {
    const left = lacking(wanted, all(`${selector}.picked`));
    return all(`${selector}:not(.picked)`).find((it) => left.includes(cardsOf(it)[0]));
  };
  const option = all(".chooser:has(.move) option").find((it) => it.value === text);
  if (option) option.selected = true;
  const own = ':is(.hand, [data-spot^="turned"]) .token';
  const target =
    all(".move").find((it) => it.value === text) ??
    option?.closest(".chooser").firstChild ??
    all(".call").find((it) => it.textContent === opener) ??
    next(played, own) ??
    next(taken, played.length ? `.token:not(${own})` : ".token");
  if (!target) return null;
  target.scrollIntoView({ block: "nearest" });
  const { x, y } = target.getBoundingClientRect();
  return [x + 9, y + 18];
}"""
"""Where to tap next towards a move: a corner, which shows however much the next card overlaps."""


@cache
def exported(rulebook):
    book = load_rulebook(rulebook)
    return load_module(book), page(parcel(book))


class Visitor:
    """Takes over a tab, as a new window would cost more than most tests."""

    def __init__(self, tab, folder, rulebook, pace=0, viewport=PHONE, reduced_motion="reduce"):
        self.game, text = exported(rulebook)
        self.folder, self.file = folder, folder / "table.html"
        self.file.write_text(text, encoding="utf-8")
        self.complaints = []
        self.page = tab
        tab.set_viewport_size(viewport)
        tab.emulate_media(reduced_motion=reduced_motion)
        blank = folder / "blank.html"  # Chromium has one storage for all files
        blank.write_text("<!DOCTYPE html>")
        tab.goto(blank.as_uri())
        tab.evaluate(f"() => {{ localStorage.clear(); localStorage['fishbook pace'] = {pace} }}")
        self.arrive(tab)

    def arrive(self, tab):
        tab.on("pageerror", lambda error: self.complaints.append(str(error)))
        tab.on("console", lambda message: self.complaints.append(message.text))
        tab.goto(self.file.as_uri())
        return tab

    def press(self, name):
        within = self.page.locator(".floor:not([inert]), .cover")
        within.locator(f'button:is(:text-is("{name}"), [aria-label="{name}"])').click()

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
        self.page.wait_for_function("() => document.querySelector('[aria-busy=false]')", polling=50)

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
        script = "() => [...document.querySelectorAll('.card')].map((it) => it.dataset.card)"
        return set(self.page.evaluate(script)) - {"??"}

    def tap(self, card):
        self.page.locator(f'.token:has([data-card="{card}"])').click()

    def make(self, text):
        """Makes a move with the mouse: by its cards, and by its button once it has one."""
        made = len(self.log()["deals"][-1]["play"])
        head, _, tail = re.sub(" takes | on |^call ", "/", text).partition("/")
        played, taken = (
            [word for word in part.split() if word in (*self.game.CARDS, "??")]
            for part in (head, tail)
        )
        opener = None if head else f"{tail.split()[0].capitalize()}…"
        for _ in range(len(played) + len(taken) + 2):
            spot = self.page.evaluate(NEXT_TAP, [text, played, taken, opener])
            assert spot, f"nothing to tap leads to {text}"
            self.page.mouse.click(*spot)
            self.wait()
            if play := self.log()["deals"][-1]["play"][made:]:
                break
        assert play[:1] == [text]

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
