"""Writes stored/. Only the release may run this: see test_promises.py."""

import importlib
import json
import os
import pickle
import sys
import tempfile
from itertools import islice
from pathlib import Path

import observing
from observing import STORED, located, run, turns

import fishbook
from fishbook.dsl.load import load_rulebook

PICKLED = {
    "cassino": (4, lambda position: position["builds"]),
    "chinese-ten": (2, lambda position: position.get("turned")),
    "cuarenta": (4, lambda position: position.get("previous")),
    "mulle": (2, lambda position: all(position["piles"])),
    "papillon": (3, lambda position: position["counters"]["pool"]),
    "pisti": (4, lambda position: position.get("hidden") and any(position["piles"])),
    "ronda": (2, lambda position: position.get("aside")),
    "stealing-bundles": (3, lambda position: all(position["piles"])),
    "zwicker": (4, lambda position: position["builds"]),
    "market.rules": (4, lambda position: any(position["counters"]["bid"])),
}
"""For each game, how many play, and what must be in the deal when it is pickled."""


def write(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (STORED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def to_pickle(module, players, wanted):
    deals = (module.Deal(players, seed=seed) for seed in range(100))
    deal = next(deal for deal in deals for _ in turns(deal) if wanted(deal.position()))
    match = module.Match(players, seed=5)
    finished = match.deal
    list(turns(finished))
    if not match.over:
        list(islice(turns(match.next_deal()), 6))
    return {"deal": deal, "move": deal.legal_moves()[-1], "match": match, "finished": finished}


def write_pickles(folder):
    sys.path.insert(0, folder)
    expected = {}
    for game, (players, wanted) in PICKLED.items():
        run("compile", located(game), "-o", folder)
        name = Path(game).stem.replace("-", "_")
        importlib.invalidate_caches()
        modules = {"load": fishbook.load(located(game)), "file": importlib.import_module(name)}
        for origin, module in modules.items():
            things = to_pickle(module, players, wanted)
            (STORED / f"{name}.{origin}.pickle").write_bytes(pickle.dumps(things))
            shown = observing.carried_on(things)
            assert expected.setdefault(game, shown) == shown
    write("pickles", expected)


def write_ledgers(games):
    ledgers = {}
    for game in games:
        ledgers[f"{game} -"] = fishbook.load(located(game))._LEDGER
        for name, choices in load_rulebook(located(game)).readings.items():
            for choice in choices[1:]:
                module = fishbook.load(located(game), {name: choice})
                ledgers[f"{game} {name}={choice}"] = module._LEDGER
    write("ledgers", ledgers)


def write_records(games):
    def record(game, moves):
        file = STORED / "record.tmp"
        run("play", located(game), "--seed", 4, "--bots", "random", "--save", file, typed=moves)
        text = file.read_text()
        file.unlink()
        return text

    (STORED / "finished.jsonl").write_text("".join(record(game, "1\n" * 200) for game in games))
    (STORED / "unfinished.jsonl").write_text(record("cassino", "1\n" * 5))


def write_cases(games):
    """Each from the middle of a deal: one asks what is on offer, and one plays on to the end."""
    cases = []
    for game in games:
        deal = fishbook.load(located(game)).Deal(seed=7)
        list(islice(turns(deal), 4))
        start = {"game": f"../rulebooks/{game}" if game.endswith(".rules") else game}
        start["position"] = deal.position()
        offers = list(turns(deal))
        play = [observing.pick(offer, step) for step, offer in enumerate(offers)]
        cases.append(start | {"name": "on offer", "moves": offers[0], "over": False})
        cases.append(start | {"play": play, "scores": deal.scores(), "over": True})
    (STORED / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def write_variants():
    files = sorted((observing.HERE / "variants").iterdir())
    matches = {file.stem: fishbook.load(file).Match(seed=6) for file in files}
    write("variants", {name: observing.match_played_out(match) for name, match in matches.items()})


def write_pending():
    """Positions in which a counter bears on the next move, with that move and the scores then."""

    def moments(game, wanted):
        module = fishbook.load(game)
        for deal in (module.Deal(players, seed=n) for n in range(999) for players in (2, 4)):
            for offer in turns(deal):
                for move in offer:
                    (after := deal.copy()).play(move)
                    gain = max(b - a for a, b in zip(deal.scores(), after.scores(), strict=True))
                    if not after.over and wanted(deal.position(), gain):
                        yield {"position": deal.position(), "move": move, "scores": after.scores()}

    wanted = {
        "ronda answer": lambda position, gain: position["counters"]["chain"] and gain >= 5,
        "ronda keeping": lambda position, gain: position["counters"]["chain"] and not gain,
        "cuarenta catch": lambda position, gain: gain >= 10,
        "cuarenta fall": lambda position, gain: any(position["counters"]["call"]) and gain == 2,
    }
    found = {key: list(islice(moments(key.split()[0], test), 5)) for key, test in wanted.items()}
    write("pending", found)


def main():
    write_variants()
    write_pending()
    games = [game["name"] for game in json.loads(run("list", "--json"))]
    games += sorted(os.listdir(observing.HERE / "rulebooks"))
    rulebooks = {game: load_rulebook(located(game)) for game in games}
    tables = {f"{game} {n}": (game, n) for game in games for n in rulebooks[game].players}
    write("names", {game: observing.names(game, {}) for game in games})
    write(
        "seeded",
        {
            key: observing.seeded(fishbook.load(located(game)), n)
            for key, (game, n) in tables.items()
        },
    )
    write(
        "readings",
        {
            f"{game} {name}={choice}": observing.match_played_out(
                fishbook.load(located(game), {name: choice}).Match(seed=6)
            )
            for game in games
            for name, choices in rulebooks[game].readings.items()
            for choice in choices
        },
    )
    write_ledgers(games)
    for name, ask in ("pettingzoo", observing.in_pettingzoo), ("openspiel", observing.in_openspiel):
        write(name, {key: ask(game, {}, n) for key, (game, n) in tables.items()})
    with tempfile.TemporaryDirectory() as folder:
        write_pickles(folder)
    write_records(games)
    write_cases([*PICKLED, "scopa", "almanac.rules", "drafts.rules", "parlour.rules"])


if __name__ == "__main__":
    main()
