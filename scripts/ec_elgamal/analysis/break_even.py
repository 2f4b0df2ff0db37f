# SPDX-License-Identifier: GPL-2.0-only
"""The number Q of multiplications from which a table pays for itself."""

import math
import re
from dataclasses import dataclass, replace

import pandas as pd
from matplotlib.figure import Figure

from ..errors import InputError
from . import canvas
from .charts import draw_points, list_names
from .columns import show
from .estimates import Estimate, estimate, paired_ratio
from .results import Results

DEFAULT_BASELINE = "double-and-add"
WORKLOAD = ("count", "messages", "message_size", "payload_file")
"""The settings that Q follows."""


@dataclass(frozen=True)
class Ratios:
    """An algorithm's time over the baseline's, tables included, as Q grows."""

    counts: list[float]
    ratios: list[Estimate]

    def crossing(self) -> float | None:
        """Where the ratio falls below 1 for good, interpolated on the figure's log axes."""
        losses = [i for i, ratio in enumerate(self.ratios) if not ratio.mean < 1]
        if not losses or losses[-1] == len(self.counts) - 1:
            return None
        i = losses[-1]
        above, below = (math.log(max(r.mean, 1e-300)) for r in self.ratios[i : i + 2])
        growth = self.counts[i + 1] / self.counts[i]
        return float(self.counts[i] * growth ** (above / (above - below)))

    def verdict(self) -> str:
        if crossing := self.crossing():
            return f"about {crossing:.0f}" if crossing >= 10 else f"about {crossing:.1f}"
        if self.ratios[-1].mean < 1:
            return f"{self.counts[0]:.0f} or fewer"
        return f"not by {self.counts[-1]:.0f}"


def count_multiplications(results: Results) -> tuple[Results, str]:
    """Adds the column q, and returns the column of times."""
    frame = results.frame
    if results.has("count", "us_per_mult"):
        return replace(results, frame=frame.assign(q=frame["count"])), "us_per_mult"
    results.require("enc_time_s", "messages")
    if not {"curve", "message_size"} <= set(frame):
        raise InputError(f"{results.path}: this figure needs the columns curve and message_size")
    return replace(results, frame=frame.assign(q=frame.apply(count_blocks, axis=1))), "enc_time_s"


def count_blocks(row: pd.Series) -> float:
    """Each block of a flow multiplies G and the recipient's key once."""
    if row.get("scheme", "elgamal") != "elgamal":
        return float(row["messages"])
    named = re.fullmatch(r"(?:sec[pt]|prime|brainpoolp)(\d{3})[krtv]\d|sm2", row["curve"].lower())
    sizes = show(row["message_size"]).split(",")
    if not named or not all(size.isdecimal() for size in sizes):
        raise InputError(
            f"line {row.name}: cannot count the blocks of {show(row['message_size'])} bytes on"
            f" {row['curve']}; sweep ec-elgamal-bench over count instead"
        )
    block_bytes = (int(named[1] or 256) - 1) // 8 - 1
    blocks = [math.ceil(int(size) / block_bytes) for size in sizes]
    turns, rest = divmod(int(row["messages"]), len(sizes))
    return turns * sum(blocks) + sum(blocks[:rest])


def compare_to_baseline(results: Results, baseline: str | None) -> dict[str, dict[str, Ratios]]:
    """By panel and algorithm."""
    results, time = count_multiplications(results)
    baseline = choose_baseline(results, baseline)
    workload = [setting for setting in results.varied() if setting in WORKLOAD]
    if not workload:
        raise InputError(f"{results.path}: this figure needs several values of messages or count")
    panels = {}
    for title, panel in results.split(results.varied(["algorithm", *workload])):
        points: dict[str, list[tuple[float, Estimate]]] = {}
        for _, load in panel.split(workload):
            parts = dict(load.split(["algorithm"]))
            if reference := parts.pop(baseline, None):
                q = estimate(reference, "q").mean
                for name, part in parts.items():
                    ratio = paired_ratio(part, reference, time)
                    if ratio.runs and q > 0:
                        points.setdefault(name, []).append((q, ratio))
        if points:
            panels[title] = {
                name: Ratios([q for q, _ in sorted(found)], [ratio for _, ratio in sorted(found)])
                for name, found in points.items()
            }
    if not panels:
        raise InputError(f"{results.path}: no other algorithm has times to set beside {baseline}")
    return panels


def choose_baseline(results: Results, wanted: str | None) -> str:
    if "algorithm" not in results.frame:
        raise InputError(f"{results.path}: this figure needs the column algorithm")
    names = list_names(results, ["algorithm"])
    for name in names:
        if name.casefold() == (wanted or DEFAULT_BASELINE).strip().casefold():
            return name
    if wanted:
        raise InputError(f"--baseline={wanted}: expected one of {', '.join(names)}")
    return names[0]


def draw_break_even(results: Results, baseline: str | None) -> Figure:
    panels = compare_to_baseline(results, baseline)
    names = list_names(results, ["algorithm"])
    figure, grid = canvas.make_panels(list(panels), share_y=True)
    handles = {}
    every_ratio = [1, *(r.mean for p in panels.values() for s in p.values() for r in s.ratios)]
    for axes, panel in zip(grid, panels.values(), strict=True):
        axes.axhline(1, color="0.3", linewidth=0.9, linestyle="--")
        crossings = 0
        for name, series in panel.items():
            index = names.index(name)
            handles[name] = draw_points(axes, series.counts, series.ratios, index)
            if crossing := series.crossing():
                colour = canvas.look(index)["color"]
                axes.plot(crossing, 1, "o", color=colour, markerfacecolor="white", zorder=3)
                text = f"{canvas.wrap(name, 24)}: Q = {series.verdict().removeprefix('about ')}"
                place = (0.98, 0.97 - 0.065 * crossings)
                style = {"color": colour, "ha": "right", "va": "top", "size": 8.5}
                axes.text(*place, text, style, transform=axes.transAxes)
                crossings += 1
        canvas.use_log(axes.xaxis, [q for series in panel.values() for q in series.counts])
        canvas.use_log(axes.yaxis, every_ratio)
        axes.set_xlabel("Multiplications of each base point, Q")
        axes.set_ylabel(canvas.wrap(f"Time relative to {choose_baseline(results, baseline)}", 40))
        axes.grid()
    canvas.add_legend(figure, handles)
    return figure
