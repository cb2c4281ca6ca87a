"""Hundreds of tests compile the same few games, so the plans of equal rulebooks are kept."""

from dataclasses import replace
from hashlib import sha256

from fishbook.compiler import lower as lowering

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


KEPT = lowering.lower = KeptPlans(lowering.lower)
