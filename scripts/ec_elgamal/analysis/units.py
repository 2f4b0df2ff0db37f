# SPDX-License-Identifier: GPL-2.0-only
"""Rates and times with their units, as the programs read them."""

import math
import re

from ..text import NUMBER

PREFIXES = {
    **{"": 1, "k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "g": 1e9, "G": 1e9},
    **{"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30},
}
RATES = {
    prefix + unit: size * bits
    for prefix, size in PREFIXES.items()
    for unit, bits in {"bps": 1, "b/s": 1, "Bps": 8, "B/s": 8}.items()
}
TIMES = {"": 1, "s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9, "min": 60, "h": 3600, "d": 86400}


def read_quantity(text: str) -> float | None:
    """Reads a rate in bits a second, or a time in seconds. In a rate, B is a byte and b a bit."""
    found = re.fullmatch(rf"({NUMBER}) *(\S*)", text.strip())
    size = found and (RATES.get(found[2]) or TIMES.get(found[2].lower()))
    return float(found[1]) * size if found and size else None


def is_same_value(first: str, second: str) -> bool:
    a, b = read_quantity(first), read_quantity(second)
    if a is None and b is None:
        return first.strip().casefold() == second.strip().casefold()
    return a is not None and b is not None and math.isclose(a, b, rel_tol=1e-12)
