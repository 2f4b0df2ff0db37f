# SPDX-License-Identifier: GPL-2.0-only
"""The same equation over the real numbers. A point is the complex number x + iy."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np


class RealCurve:
    def __init__(self, a: int, b: int) -> None:
        self.a, self.b = a, b
        roots = np.roots([1, 0, a, b])
        count = 3 if 4 * a**3 + 27 * b**2 < 0 else 1
        self.roots = sorted(float(z.real) for z in sorted(roots, key=lambda z: abs(z.imag))[:count])
        unit = float(max(abs(roots)))
        self.left = self.roots[0] - 0.5 * unit
        self.right = max(self.roots[-1], 0) + (4 if count == 1 and b < 0 else 2) * unit
        self.top = self.height(self.right)

    def height(self, x: float) -> float:
        return math.sqrt(max(x**3 + self.a * x + self.b, 0))

    def outlines(self, steps: int) -> Iterator[list[complex]]:
        """Yields any oval, and the branch. Steps are shortest where the curve is steepest."""
        ends = [*self.roots, self.right]
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            shares = ((1 - math.cos(math.pi * i / steps)) / 2 for i in range(steps + 1))
            upper = [
                complex(x, self.height(x)) for x in (start + s * (end - start) for s in shares)
            ]
            yield [z.conjugate() for z in reversed(upper)] + upper[1:]

    def slope(self, p: complex, q: complex) -> float:
        if p == q:
            return (3 * p.real**2 + self.a) / (2 * p.imag)
        return (q.imag - p.imag) / (q.real - p.real)

    def third_point(self, p: complex, q: complex) -> complex:
        slope = self.slope(p, q)
        x = slope**2 - p.real - q.real
        return complex(x, p.imag + slope * (x - p.real))

    def choose_points(self, tangent: bool) -> tuple[complex, complex]:
        """P and Q such that all points of the construction are in view, and stand out."""

        def clearance(pair: tuple[complex, complex]) -> float:
            third = self.third_point(*pair)
            if abs(third.imag) > 0.8 * self.top:
                return 0
            places = [
                complex(z.real / (self.right - self.left), z.imag / (2 * self.top))
                for z in {*pair, third, third.conjugate()}
            ]
            # A line that hugs the curve between two of its points would hide where they meet.
            middles = (
                (u + v) / 2 for u, v in pairwise(sorted({*pair, third}, key=lambda z: z.real))
            )
            gap = min((abs(abs(z.imag) - self.height(z.real)) for z in middles), default=0)
            return min(4 * gap / self.top, *(abs(u - v) for u, v in combinations(places, 2)))

        inner = [
            z for line in self.outlines(40) for z in line if 0.02 < abs(z.imag) / self.top < 0.8
        ]
        chords = [(p, q) for p, q in combinations(inner, 2) if p.real != q.real]
        return max([(p, p) for p in inner] if tangent else chords, key=clearance)
