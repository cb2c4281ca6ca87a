"""Many deals between bots, on one machine or several, and what they show."""

from fishbook.playtest.simulate import variants, wording
from fishbook.playtest.simulate.card_sense import Ladder, card_sense_finding, rung_name
from fishbook.playtest.simulate.comparison import (
    FEWEST_BATCHES,
    TOPICS,
    Comparison,
    GameComparison,
    comparison_csv,
    conclusion,
    setting,
    shown,
    verdict,
)
from fishbook.playtest.simulate.dask_workers import cluster
from fishbook.playtest.simulate.deals import Series, make_bots
from fishbook.playtest.simulate.page import comparison_page, require_plots
from fishbook.playtest.simulate.reports import simulation_page, variants_page
from fishbook.playtest.simulate.rule_counts import count_rules, scoring_rules
from fishbook.playtest.simulate.runner import Task, run, this_machine
from fishbook.playtest.simulate.summary import summarise, summary_csv
from fishbook.playtest.simulate.tally import Results

__all__ = [
    "FEWEST_BATCHES",
    "TOPICS",
    "Comparison",
    "GameComparison",
    "Ladder",
    "Results",
    "Series",
    "Task",
    "card_sense_finding",
    "cluster",
    "comparison_csv",
    "comparison_page",
    "conclusion",
    "count_rules",
    "make_bots",
    "require_plots",
    "run",
    "rung_name",
    "scoring_rules",
    "setting",
    "shown",
    "simulation_page",
    "summarise",
    "summary_csv",
    "this_machine",
    "variants",
    "variants_page",
    "verdict",
    "wording",
]
