# SPDX-License-Identifier: GPL-2.0-only
"""A small curve and one addition on it, as the calculator works them out."""

import re
from dataclasses import dataclass

from ..errors import InputError
from ..programs import find_program, run_for_text

MAX_PRIME = 20_000
"""Above this the points fill the page."""

Point = tuple[int, int] | None
"""None is O."""


@dataclass(frozen=True)
class SmallCurve:
    p: int
    a: int
    b: int
    right_side: str
    """Such as "x^3 - 4"."""
    points: list[tuple[int, int]]
    """All but O."""


@dataclass(frozen=True)
class Addition:
    first: Point
    second: Point
    total: Point


@dataclass(frozen=True)
class Line:
    """The points with dx * y - dy * x = offset, modulo p."""

    dx: int
    dy: int
    offset: int


def read_points(text: str) -> list[Point]:
    return [(int(x), int(y)) if x else None for x, y in re.findall(r"\((\d+), (\d+)\)|\bO\b", text)]


def read_coefficient(pattern: str, right_side: str) -> int:
    term = re.search(pattern, right_side)
    return int(term[1] + (term[2] or "1")) if term else 0


def ask_calculator(curve: str, points: list[str]) -> tuple[SmallCurve, Addition | None]:
    """Gets the curve, and the sum of the points, from the calculator. A single point is doubled."""
    program, options = find_program("ec-elgamal-calc"), [f"--curve={curve}", "--format=xy"]
    operands = (points * 2 or ["O", "O"])[:2]
    equation, _, question, *_, answer = run_for_text(
        program, [*options, "--explain", "add", *operands]
    ).splitlines()
    prime = re.fullmatch(r"y\^2 = (.+) mod (\d+)", equation)
    if not prime or int(prime[2]) > MAX_PRIME:
        raise InputError(f"--curve={curve}: too large to draw; expected a p of at most {MAX_PRIME}")
    small = SmallCurve(
        p=int(prime[2]),
        a=read_coefficient(r"([+-]) (\d*)x", prime[1]),
        b=read_coefficient(r"([+-]) (\d+)$", prime[1]),
        right_side=prime[1],
        points=list(filter(None, read_points(run_for_text(program, [*options, "points"])))),
    )
    return small, Addition(*read_points(f"{question} {answer}")) if points else None


def find_line(curve: SmallCurve, addition: Addition) -> Line | None:
    """Returns the chord or tangent.

    Modulo p, many vectors (dx, dy) give the same line. The shortest wraps round least often.
    """
    first, second, p = addition.first, addition.second, curve.p
    start = first or second
    if start is None:
        return None
    x, y = start
    if first is None or second is None or addition.total is None:
        return Line(0, 1, -x % p)
    rise, run = (3 * x * x + curve.a, 2 * y) if first == second else (second[1] - y, second[0] - x)
    slope = rise * pow(run, -1, p)
    directions = ((dx, (slope * dx + p // 2) % p - p // 2) for dx in range(1, p))
    dx, dy = min(directions, key=lambda step: step[0] + abs(step[1]))
    return Line(dx, dy, (dx * y - dy * x) % p)
