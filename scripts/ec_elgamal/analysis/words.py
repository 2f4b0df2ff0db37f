# SPDX-License-Identifier: GPL-2.0-only
"""Counts and lists in a sentence."""

from collections.abc import Sequence

MAX_NAMED = 6


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def enumerate_names(names: Sequence[str]) -> str:
    """Joins names with semicolons, since a name may hold commas. A long list is cut short."""
    more = f"; and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
    return "; ".join(names[:MAX_NAMED]) + more
