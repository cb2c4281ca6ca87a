"""Hundreds of tests compile the same few games, so their rulebooks and plans are kept."""

from dataclasses import replace
from functools import cache
from hashlib import sha256

from fishbook.compiler import lower as lowering
from fishbook.dsl import load

MOST = 60


class KeptPlans:
    """Stands in for `lower`. A test that tampers with the compiler switches it off."""

    def __init__(self, lower):
        self.lower, self.plans, self.on = lower, {}, True

    def __call__(self, rulebook, *, bots=False):
        if not self.on:
            return self.lower(rulebook, bots=bots)
        key = sha256(ascii(replace(rulebook, examples=())).encode()).digest(), bots
        self.plans[key] = plan = self.plans.pop(key, None) or self.lower(rulebook, bots=bots)
        if len(self.plans) > MOST:
            del self.plans[next(iter(self.plans))]
        return plan


def keeping_bundled(load_rulebook):
    names = set(load.bundled_names())
    bundled = cache(load_rulebook)

    def kept(rulebook, readings=None, *, text=None, carried=None):
        is_plain = readings in (None, {}) and text is None and carried is None
        if is_plain and isinstance(rulebook, str) and rulebook in names:
            return bundled(rulebook)
        return load_rulebook(rulebook, readings, text=text, carried=carried)

    return kept


KEPT = lowering.lower = KeptPlans(lowering.lower)
load.load_rulebook = keeping_bundled(load.load_rulebook)
