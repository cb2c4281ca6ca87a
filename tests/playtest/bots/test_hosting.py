"""Users' bots, and the processes and threads that they are played in."""

import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from fishbook.playtest.bots import make_bot, reserving_random
from fishbook.playtest.simulate import runner

RAISING = """
from asyncio import CancelledError

class Mute(BaseException):
    def __str__(self):
        raise ValueError

def choose(view, moves):
    raise {}
"""


@pytest.mark.slow
@pytest.mark.parametrize("error", ["CancelledError", "GeneratorExit", "SystemExit", "Mute"])
def test_whatever_a_bot_raises_is_its_fault(error, write, run):
    write("sudden.py", RAISING.format(error))
    write("early.py", f"{RAISING.format(error)}\nchoose(None, None)")
    for jobs in 1, 2:
        result = run(f"simulate scopa --deals 2 --bots sudden:choose --jobs {jobs}")
        assert result.exit_code == 1
        assert f"the bot sudden:choose raised {error} (" in result.stderr
    result = run("simulate scopa --bots early:choose")
    assert result.exit_code == 2
    assert f"cannot load the bot early:choose: {error} (" in result.stderr


def test_ctrl_c_is_not_a_bots_fault(write, game):
    write("stopped.py", RAISING.format("KeyboardInterrupt"))
    scopa = game("scopa")
    with pytest.raises(KeyboardInterrupt):
        make_bot("stopped:choose", scopa).choose(scopa.module.Deal(2, seed=1), random.Random(1))


@pytest.mark.parametrize(("system", "count"), [("win32", 61), ("linux", 100)])
def test_windows_is_asked_for_no_more_processes_than_it_allows(system, count, monkeypatch):
    asked = []

    def pool(jobs, **options):
        asked.append(jobs)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(runner, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(runner, "ProcessPoolExecutor", pool)
    with runner.this_machine(100, []) as workers:
        assert asked == [workers.count] == [count]


def test_reserving_random_disturbs_neither_the_bot_nor_other_threads():
    imported, bots, others = random.random, random.Random(1), random.Random(2)
    random.seed(2)
    with reserving_random(), ThreadPoolExecutor(1) as thread:
        random.seed(1)
        assert random.random() == bots.random()
        assert thread.submit(lambda: random.random()).result() == others.random()
        assert imported() == bots.random()
    assert random.random is imported
    assert random.random() == others.random()
