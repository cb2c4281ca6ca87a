"""Many deals between bots, on one machine or several, and what they show."""

from fishbook.playtest.simulate.comparison import (
    FEWEST_BATCHES,
    TOPICS,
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
from fishbook.playtest.simulate.runner import Task, run, this_machine
from fishbook.playtest.simulate.summary import summarise, summary_csv
from fishbook.playtest.simulate.tally import Results

__all__ = [
    "FEWEST_BATCHES",
    "TOPICS",
    "GameComparison",
    "Results",
    "Series",
    "Task",
    "cluster",
    "comparison_csv",
    "comparison_page",
    "conclusion",
    "make_bots",
    "require_plots",
    "run",
    "setting",
    "shown",
    "summarise",
    "summary_csv",
    "this_machine",
    "verdict",
]
