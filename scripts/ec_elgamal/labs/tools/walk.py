# SPDX-License-Identifier: GPL-2.0-only
"""The command `lab walk`: an algorithm's steps, drawn on the points of toy23."""

import argparse
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from ...console import say
from ...errors import InputError
from ...output import write_file
from ..module import Explanation, explain, run_program
from ..questions import read_integers
from .figures import declare_out, prepare_out

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Place = tuple[float, float]
Pen = tuple[str, Literal["solid", "dashed"]]

SUMMARY = "draw the points of toy23, and an algorithm's walk over them"
PRIME = 23
ORDER = 28
INFINITY = (PRIME + 1.5, PRIME + 0.5)
"""Where O is drawn: outside the field."""
BEND = 0.12
ROOM = 2.2
"""The distance from a point at which a step's number clears its label."""
DOUBLING: Pen = ("#0072B2", "solid")
ADDITION: Pen = ("#D55E00", "dashed")
ONE_WALKER = (
    "double-and-add",
    "naf",
    "2k-ary",
    "sliding-window",
    "wnaf",
    "fixed-window",
    "fixed-base-comb",
    "m-ary",
    "m-ary-binary",
)
"""Each step of these starts where the last one ended. A ladder moves two points in turn."""


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--k", required=True, help="the scalar")
    parser.add_argument("--point", default="G", help="P: G, or SEC 1 hex (default: G)")
    parser.add_argument("--algorithm", default="double-and-add", help="(default: %(default)s)")
    parser.add_argument("--window", default="0", help="its width (default: the algorithm's own)")
    declare_out(parser, required=True)


def place_of(point: str) -> Place:
    if point == "O":
        return INFINITY
    x, y = read_integers(point)
    return x, y


def list_multiples(point: str) -> list[Place]:
    """O, P, 2P, ..., 27P."""
    encoded = (run_program("calc", curve="toy23", k=k, point=point) for k in range(ORDER))
    return [(b[1], b[2]) if b[0] else INFINITY for b in map(bytes.fromhex, encoded)]


def draw_points(axes: "Axes", everything: list[Place], point: str) -> None:
    from matplotlib.patheffects import withStroke

    xs, ys = zip(*everything, strict=True)
    axes.scatter(xs, ys, s=22, color="0.45", zorder=3)
    multiples = everything if point == "G" else list_multiples(point)
    for place in set(multiples):
        k = multiples.index(place)
        name = {0: "O", 1: "P"}.get(k, f"{k}P")
        crowded = (place[0] + 1, place[1]) in everything
        offset, side = ((-6, 6), "right") if crowded else ((6, 6), "left")
        label = axes.annotate(name, place, offset, textcoords="offset points", ha=side, size=9)
        label.set_zorder(4)
        label.set_path_effects([withStroke(linewidth=3, foreground="white")])
    axes.axhline(PRIME / 2, color="0.6", linewidth=0.8, linestyle="dotted")
    axes.set(xlabel="x", ylabel="y", xlim=(-1, PRIME + 3), ylim=(-1, PRIME + 2), aspect="equal")
    axes.set(xticks=range(0, PRIME, 2), yticks=range(0, PRIME, 2))
    axes.grid()


def find_clearing(start: Place, end: Place, taken: list[Place]) -> Place:
    """A place near the middle of an arrow, a quadratic Bezier curve, that hides nothing."""
    a, b = complex(*start), complex(*end)
    control = (a + b) / 2 - 1j * BEND * (b - a)
    shares = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)
    arc = ((1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in shares)
    best = max(arc, key=lambda z: min(ROOM, *(abs(z - complex(*place)) for place in taken)))
    return best.real, best.imag


def draw_steps(axes: "Axes", walk: Explanation, points: list[Place]) -> None:
    taken = list(points)
    for number, (before, step) in enumerate(pairwise(walk.steps), 1):
        start, end = place_of(before.point), place_of(step.point)
        colour, line = DOUBLING if step.operation == "double" else ADDITION
        arrow = {"arrowstyle": "-|>", "color": colour, "linestyle": line, "linewidth": 1.5}
        arrow |= {"connectionstyle": f"arc3,rad={BEND}", "shrinkA": 5, "shrinkB": 5}
        axes.annotate("", end, start, arrowprops=arrow, zorder=2)
        x, y = find_clearing(start, end, taken)
        taken.append((x, y))
        box = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": colour}
        axes.text(x, y, str(number), color=colour, ha="center", va="center", bbox=box, size=8)


def draw_walk(walk: Explanation, point: str, k: str) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    figure = Figure(figsize=(7, 7.4), layout="constrained")
    axes = figure.subplots()
    everything = list_multiples("G")
    draw_points(axes, everything, point)
    draw_steps(axes, walk, everything)
    handles = [
        Line2D([], [], color=colour, linestyle=line, label=label)
        for label, (colour, line) in (("double", DOUBLING), ("add or subtract", ADDITION))
    ]
    for label, steps, marker, colour in (
        ("table", walk.table, "s", "0.3"),
        ("start", walk.steps[:1], "o", "#009E73"),
        ("result", walk.steps[-1:], "D", "#CC79A7"),
    ):
        if steps:
            xs, ys = zip(*(place_of(step.point) for step in steps), strict=True)
            ring = {"markersize": 10, "markerfacecolor": "none", "markeredgewidth": 1.5}
            handles += axes.plot(xs, ys, marker, color=colour, label=label, **ring)  # type: ignore[arg-type]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))
    axes.set_title(f"y² = x³ + x + 1 mod 23, P = {walk.base}\n{walk.title}, k = {k[:20]}")
    return figure


def run(arguments: argparse.Namespace) -> int:
    file_format = prepare_out(arguments.out)
    options = {name: getattr(arguments, name) for name in ("k", "point", "algorithm", "window")}
    walk = explain(curve="toy23", **options)
    if walk.title.split()[0] not in ONE_WALKER:
        raise InputError(
            f"--algorithm={arguments.algorithm}: expected one that moves a single point:"
            f" {', '.join(ONE_WALKER)}"
        )
    from ...analysis.canvas import render, styled

    with styled():
        figure = draw_walk(walk, arguments.point, arguments.k)
        write_file(arguments.out, render(figure, file_format))
    say(f"Wrote {arguments.out}")
    return 0
