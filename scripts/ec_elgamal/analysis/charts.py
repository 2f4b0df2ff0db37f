# SPDX-License-Identifier: GPL-2.0-only
"""Any column against any setting, and the ready-made figures of that kind.

Rows are averaged over RngRun alone. Any other setting that varies gets panels of its own.
"""

from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..errors import InputError
from . import canvas
from .columns import label, show
from .estimates import Estimate, estimate, margins, means
from .results import Results

TIMES = ("enc_time_s", "com_time_s", "sim_time_s")
WIDE_SPAN = 50
"""An axis whose values differ by this factor is logarithmic, unless the user says otherwise."""


def is_wide(values: Sequence[float]) -> bool:
    return min(values) > 0 and max(values) / min(values) >= WIDE_SPAN


def list_names(results: Results, settings: Sequence[str]) -> list[str]:
    return [name for name, _ in results.split(settings)]


def main_setting(results: Results) -> list[str]:
    """What a ready-made figure compares: the algorithms, or else whatever varies last."""
    varied = results.varied()
    if "algorithm" in varied or (not varied and "algorithm" in results.settings):
        return ["algorithm"]
    return varied[-1:]


def draw_bars(axes: Axes, places: list[float], values: list[Estimate], **style: Any) -> Any:
    error_style = {"elinewidth": 0.9, "capsize": 2, "capthick": 0.9}
    return axes.barh(places, means(values), xerr=margins(values), error_kw=error_style, **style)


def draw_points(axes: Axes, x: list[float], values: list[Estimate], index: int) -> Any:
    style = canvas.look(index)
    return axes.errorbar(x, means(values), margins(values), capsize=3, ms=5, lw=1.4, **style)


def bar_chart(
    results: Results,
    rows: list[str],
    beside: list[str],
    series: Callable[[Results], dict[str, Estimate]],
    value_label: str,
    scale: str = "auto",
) -> Figure:
    """A cluster of bars for each value of the settings `rows`, which `series` measures."""
    panels = results.split(results.varied([*rows, *beside]))
    canvas.limit(len(panels), canvas.MAX_PANELS, "panels")
    names = list_names(results, rows)
    canvas.limit(len(names), canvas.MAX_BARS, "bars")
    data = [{name: series(part) for name, part in panel.split(rows)} for _, panel in panels]
    kinds = list(dict.fromkeys(kind for panel in data for bars in panel.values() for kind in bars))
    canvas.limit(len(names) * len(kinds), canvas.MAX_BARS, "bars")
    height = 0.9 + len(names) * (0.16 + 0.13 * len(kinds))
    figure, grid = canvas.make_panels([title for title, _ in panels], height, share_y=True)
    handles = {}
    for axes, panel in zip(grid, data, strict=True):
        for i, kind in enumerate(kinds):
            found = {names.index(name): bars[kind] for name, bars in panel.items() if kind in bars}
            if found:
                places = [row + 0.8 * ((i + 0.5) / len(kinds) - 0.5) for row in found]
                style = {"height": 0.8 / len(kinds), "color": canvas.look(i)["color"]}
                hatch = "//" if i >= len(canvas.COLOURS) else None
                bars = draw_bars(axes, places, list(found.values()), hatch=hatch, **style)
                texts = [
                    f"{v.mean:.0f}" if v.mean >= 100 else f"{v.mean:.3g}" for v in found.values()
                ]
                axes.bar_label(bars, [t.replace("nan", "") for t in texts], padding=3, fontsize=7.5)
                handles[kind] = bars
        if scale == "log":
            canvas.use_log(axes.xaxis, [v.mean for bars in panel.values() for v in bars.values()])
        axes.margins(x=0.15)
        canvas.list_down(axes, names)
        axes.set_xlabel(canvas.printable(value_label))
    if kinds != [""]:
        canvas.add_legend(figure, {kind: handles[kind] for kind in kinds})
    return figure


def line_chart(
    results: Results, x: str, y: str, group: list[str], x_scale: str, y_scale: str
) -> Figure:
    # A measurement on the x axis differs from run to run, so its means are plotted.
    along = [x] if x in results.settings or x == "rng_run" else results.varied(group)[-1:] or [x]
    panels = results.split(results.varied([*along, *group]))
    names = list_names(results, group)
    canvas.limit(len(names), canvas.MAX_SERIES, "series")
    figure, grid = canvas.make_panels([title for title, _ in panels])
    handles = {}
    for axes, (_, panel) in zip(grid, panels, strict=True):
        for name, part in panel.split(group):
            cells = [cell for _, cell in part.split(along)]
            points = sorted((cell.frame[x].mean(), estimate(cell, y)) for cell in cells)
            places, values = [p for p, _ in points], [v for _, v in points]
            handles[name] = draw_points(axes, places, values, names.index(name))
        across, up = panel.frame[x].dropna(), panel.frame[y].dropna()
        if x_scale == "log" or (x_scale == "auto" and len(across) and is_wide(across)):
            canvas.use_log(axes.xaxis, across)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=(across % 1 == 0).all()))
            axes.xaxis.set_major_formatter(FuncFormatter(canvas.compact))
        if y_scale == "log" or (y_scale == "auto" and len(up) and is_wide(up)):
            canvas.use_log(axes.yaxis, up)
        elif (up >= 0).all():
            axes.update_datalim([(across.min(), 0)])
            axes.autoscale_view()
            axes.set_ylim(bottom=0)
        axes.set(xlabel=canvas.printable(label(x)), ylabel=canvas.printable(label(y)))
        axes.grid()
    if group:
        canvas.add_legend(figure, {name: handles[name] for name in names})
    return figure


def draw_any(
    results: Results, x: str, y: str, group: list[str], x_scale: str = "auto", y_scale: str = "auto"
) -> Figure:
    results.require(y)
    if x in group:
        raise InputError(f"--group={x}: that is on the x axis already")
    for option, column, scale in (("--xScale", x, x_scale), ("--yScale", y, y_scale)):
        if scale == "log" and not (results.has(column) and results.frame[column].min() > 0):
            least = show(results.frame[column].min())
            raise InputError(f"{option}=log: {column} holds {least}; expected numbers above 0")
    if results.has(x):
        return line_chart(results, x, y, group, x_scale, y_scale)

    def series(part: Results) -> dict[str, Estimate]:
        return {name: estimate(cell, y) for name, cell in part.split(group)}

    return bar_chart(results, [x], group, series, label(y), y_scale)


def draw_times(results: Results) -> Figure:
    results.require(TIMES[0])
    known = [column for column in TIMES if results.has(column)]

    def series(part: Results) -> dict[str, Estimate]:
        return {label(column).removesuffix(" (s)"): estimate(part, column) for column in known}

    return bar_chart(results, main_setting(results), [], series, "Simulated time (s)")


def draw_memory(results: Results) -> Figure:
    measured = results.has("us_per_mult", "peak_bytes")
    time, memory = ("us_per_mult", "peak_bytes") if measured else ("enc_time_s", "table_bytes")
    results.require(time, memory)
    compared = main_setting(results)
    panels = results.split(results.varied(compared))
    names = list_names(results, compared)
    figure, grid = canvas.make_panels([title for title, _ in panels])
    handles = {}
    for axes, (_, panel) in zip(grid, panels, strict=True):
        for name, part in panel.split(compared):
            place = estimate(part, memory).mean
            handles[name] = draw_points(axes, [place], [estimate(part, time)], names.index(name))
            handles[name].lines[0].set(linestyle="none", markersize=7, clip_on=False)
        # Linear near zero, where the algorithms without a table are.
        axes.set_xscale("symlog", linthresh=100, linscale=0.6)
        axes.xaxis.set_major_formatter(FuncFormatter(canvas.compact))
        axes.set_xlim(-20, 3 * max(100, results.frame[memory].max()))
        axes.set_ylim(0, 1.1 * max(1e-9, axes.get_ylim()[1]))
        axes.set(xlabel=label(memory), ylabel=label(time))
        axes.grid()
    if compared:
        canvas.add_legend(figure, {name: handles[name] for name in names})
    return figure
