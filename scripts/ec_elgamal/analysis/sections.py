# SPDX-License-Identifier: GPL-2.0-only
"""Chooses what a report shows."""

from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure

from ..errors import InputError
from . import canvas
from .break_even import WORKLOAD, choose_baseline, compare_to_baseline, draw_break_even
from .charts import TIMES, draw_any, draw_memory, draw_times
from .columns import label, show
from .document import Block, Heading, Picture, Table
from .estimates import describe_intervals, estimate, paired_ratio
from .messages import draw_latency, draw_timeline
from .results import Results

HEADLINES = (
    *TIMES,
    "dec_time_s",
    "latency_mean_s",
    "energy_j",
    "us_per_mult",
    "precompute_us",
    "table_bytes",
    "peak_bytes",
)
MAX_OWN_MEASURES = 8
MAX_TABLE_ROWS = 2000


def picture(caption: str, draw: Callable[[], Figure]) -> Block:
    try:
        return Picture(caption, canvas.render(draw(), "svg"))
    except InputError as error:
        return f"{caption} Not drawn: {error}."


def list_measures(results: Results) -> list[str]:
    """The module's main ones, or else whatever numbers a user's program prints."""
    measures = [column for column in HEADLINES if results.has(column)] or [
        column
        for column in results.frame
        if column not in (*results.settings, "rng_run") and results.has(column)
    ][:MAX_OWN_MEASURES]
    if not measures:
        raise InputError(f"{results.path}: no column holds measurements")
    return measures


def summary_table(results: Results, measures: list[str], baseline: str | None) -> Table:
    varied = results.varied()
    parts = [part for _, part in results.split(varied)]
    canvas.limit(len(parts), MAX_TABLE_ROWS, "rows in a table")
    header = [label(column) for column in (*varied, *measures)]
    keys = [[show(part.frame[setting].iloc[0]) for setting in varied] for part in parts]
    rows = [
        key + [str(estimate(part, measure)) for measure in measures]
        for key, part in zip(keys, parts, strict=True)
    ]
    caption = f"{describe_intervals(results) or 'One run of each'}."
    if "algorithm" in varied:
        baseline = choose_baseline(results, baseline)
        place = varied.index("algorithm")
        by_key = {tuple(key): part for key, part in zip(keys, parts, strict=True)}
        for key, part, row in zip(keys, parts, rows, strict=True):
            reference = by_key.get((*key[:place], baseline, *key[place + 1 :]))
            row.append(str(paired_ratio(part, reference, measures[0])) if reference else "-")
        header.append("Ratio")
        caption += f" Ratio: {label(measures[0])} over that of {baseline}, run by run."
    return Table(caption, header, rows, len(varied))


def describe_runs(results: Results) -> list[Block]:
    frame = results.frame
    text = f"{len(frame)} runs from {results.path.name}."
    if results.has("messages_sent", "messages_verified"):
        sent, verified = (frame[f"messages_{kind}"].sum() for kind in ("sent", "verified"))
        text += f" {verified:.0f} of {sent:.0f} messages were decrypted and equal to what was sent."
    blocks: list[Block] = [text]
    warnings = {
        ("extrapolated", "true"): "Some of the device's costs were extrapolated",
        ("fits_ram", "false"): "The tables do not fit the device's RAM",
    }
    for (column, value), warning in warnings.items():
        if column in frame and (count := (frame[column] == value).sum()):
            naming = ["curve"] if column == "extrapolated" else ["algorithm"]
            marked = results.where(f"{column}={value}")
            names = [name for name, _ in marked.split([n for n in naming if n in frame])]
            blocks.append(f"{warning} in {count} runs: {', '.join(names)}.")
    return blocks


def trends(results: Results, measures: list[str]) -> list[Block]:
    """The measurements against the last numeric setting that varies."""
    varied = results.varied()
    numeric = [setting for setting in varied if results.has(setting)]
    if results.has(TIMES[0]):
        measures = [m for m in (TIMES[0], TIMES[2], "latency_mean_s") if m in measures]
        varied = varied if numeric else []
    if not varied:
        return []
    x = (numeric or varied)[-1]
    others = [setting for setting in varied if setting != x]
    group = ["algorithm"] if "algorithm" in others else others[-1:]
    return [
        picture(f"{label(y)}, by {x}.", partial(draw_any, results, x, y, group)) for y in measures
    ]


def break_even_section(results: Results, baseline: str | None) -> list[Block]:
    varied = results.varied()
    if "algorithm" not in varied or not set(varied) & set(WORKLOAD):
        return []
    try:
        panels = compare_to_baseline(results, baseline)
    except InputError:
        return []
    rows = [
        [title or "all", name, ratios.verdict()]
        for title, panel in panels.items()
        for name, ratios in panel.items()
    ]
    caption = f"The Q from which each algorithm beats {choose_baseline(results, baseline)}."
    return [
        Heading("When a table pays for itself"),
        picture(caption, partial(draw_break_even, results, baseline)),
        Table(caption, ["Setting", "Algorithm", "Q"], rows, 2),
    ]


def describe_results(results: Results, baseline: str | None) -> list[Block]:
    measures = list_measures(results)
    if baseline:
        choose_baseline(results, baseline)
    blocks = [*describe_runs(results), Heading("Results"), *trends(results, measures)]
    if results.has(TIMES[0]):
        caption = "Encryption, communication and simulation time. Each panel has its own scale."
        blocks.append(picture(caption, partial(draw_times, results)))
    blocks.append(summary_table(results, measures, baseline))
    if results.has("latency_mean_s"):
        caption = "Where a message's time goes, from its creation to its decryption."
        blocks += [Heading("Latency"), picture(caption, partial(draw_latency, results))]
    blocks += break_even_section(results, baseline)
    if results.has("table_bytes") and results.frame["table_bytes"].nunique() > 1:
        caption = "Time against memory. Lower left is better."
        blocks += [Heading("Memory"), picture(caption, partial(draw_memory, results))]
    if fixed := [[label(setting), value] for setting, value in results.fixed().items() if value]:
        caption = "The settings that all runs share."
        blocks += [Heading("Settings"), Table(caption, ["Setting", "Value"], fixed, 2)]
    return blocks


def describe_log(log: Results) -> list[Block]:
    return [
        Heading(f"The messages of {log.path.name}"),
        picture("What the processors and links do.", partial(draw_timeline, log)),
        picture("Where a message's time goes, by flow.", partial(draw_latency, log)),
    ]
