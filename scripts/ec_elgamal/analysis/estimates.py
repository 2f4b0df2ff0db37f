# SPDX-License-Identifier: GPL-2.0-only
"""Means over runs, with 95% confidence intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
from scipy.special import stdtrit

from .results import Results


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half of the interval's width, by Student's t. NaN for fewer than two runs."""
    runs: int

    def __str__(self) -> str:
        if self.runs == 0:
            return "-"
        if not self.margin > abs(self.mean) * 1e-12:
            return f"{self.mean:.0f}" if abs(self.mean) >= 1e4 else f"{self.mean:.4g}"
        # Two digits of the margin, and as many decimals of the mean.
        decimals = min(9, max(0, 1 - math.floor(math.log10(self.margin))))
        return f"{self.mean:.{decimals}f} ± {self.margin:.{decimals}f}"


def by_run(results: Results, values: pd.Series) -> pd.Series:
    """One value for each RngRun: a run that is listed twice is no further evidence."""
    if "rng_run" in results.frame:
        values = values.groupby(results.frame["rng_run"]).mean()
    else:
        values = values.reset_index(drop=True)
    return values.dropna()


def summarize(values: pd.Series) -> Estimate:
    runs = len(values)
    margin = stdtrit(runs - 1, 0.975) * values.sem() if runs > 1 else math.nan
    return Estimate(float(values.mean()), float(margin), runs)


def estimate(results: Results, column: str) -> Estimate:
    return summarize(by_run(results, results.frame[column]))


def paired_ratio(results: Results, baseline: Results, column: str) -> Estimate:
    """Divides run by run, which cancels what the two share: keys, scalars and losses."""
    ours, theirs = (by_run(side, side.frame[column]) for side in (results, baseline))
    return summarize((ours / theirs[theirs > 0]).dropna())


def describe_intervals(results: Results) -> str:
    runs = results.frame["rng_run"].nunique() if "rng_run" in results.frame else 1
    if runs == 1:
        return ""
    parts = results.split(results.varied())
    fewest = min(part.frame["rng_run"].nunique() for _, part in parts)
    count = f"{runs}" if fewest == runs else f"{fewest} to {runs}"
    return f"Means of {count} runs, with 95% confidence intervals"


def means(estimates: Sequence[Estimate]) -> list[float]:
    return [each.mean for each in estimates]


def margins(estimates: Sequence[Estimate]) -> list[float]:
    return [each.margin for each in estimates]
