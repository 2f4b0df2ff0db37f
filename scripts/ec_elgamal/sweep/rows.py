# SPDX-License-Identifier: GPL-2.0-only
"""Turns the program's rows into those of results.csv."""

from collections.abc import Sequence

from ..output import as_cell
from ..programs import Row
from ..text import find_column
from .study import Combination

Run = tuple[Combination, int]
"""A combination and its RngRun."""


def label_rows(runs: Sequence[tuple[Run, Row]]) -> list[Row]:
    """Gives every parameter a column, to the left of rng_run, where plots look for settings."""
    printed = list(dict.fromkeys(column for _, row in runs for column in row))
    shown = {name: find_shown(name, printed, runs) for (name, _) in runs[0][0][0]}
    settings = printed[: printed.index("rng_run")] if "rng_run" in printed else []
    added = {
        name: f"{name}_given" if find_column(name, printed) else name
        for name, column in shown.items()
        if column is None
    }
    columns = [*added.values(), *settings, *filter(None, shown.values()), "rng_run", *printed]
    rows = []
    for (combination, number), row in runs:
        given = {added[name]: as_cell(value) for name, value in combination if name in added}
        # A user's program may not have marked its own text.
        cells = {c: cell if cell.startswith("'") else as_cell(cell) for c, cell in row.items()}
        cells |= given | {"rng_run": str(number)}
        rows.append({as_cell(column): cells.get(column, "") for column in columns})
    return rows


def find_shown(name: str, printed: list[str], runs: Sequence[tuple[Run, Row]]) -> str | None:
    """The program's column for a parameter, if it tells all the parameter's values apart."""
    column = find_column(name, printed)
    value_of: dict[str, str] = {}
    for (combination, _), row in runs:
        value = dict(combination)[name]
        if value_of.setdefault(row.get(column or "", ""), value) != value:
            return None
    return column
