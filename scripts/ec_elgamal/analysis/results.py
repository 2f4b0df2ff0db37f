# SPDX-License-Identifier: GPL-2.0-only
"""A file of results, with its settings told from its measurements."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..text import find_column, suggest
from . import columns
from .sheet import Sheet, find_decimal_mark, read_number, read_sheet

RATE = re.compile(r"([\d.]+) *([kmg]?)(?:bps|b/s)", re.IGNORECASE)
TIME = re.compile(r"([\d.]+) *([mun]?)s", re.IGNORECASE)


@dataclass(frozen=True)
class Results:
    path: Path
    frame: pd.DataFrame
    settings: list[str]
    faults: dict[str, str]
    """Why a column is not numeric."""

    def has(self, *names: str) -> bool:
        """Whether these columns hold at least one number each."""
        return all(self.is_numeric(name) and self.frame[name].notna().any() for name in names)

    def is_numeric(self, name: str) -> bool:
        return name in self.frame and name not in self.faults

    def require(self, *names: str) -> None:
        for name in names:
            if name not in self.frame:
                raise InputError(f"{self.path}: this figure needs the column {name}")
            if not self.has(name):
                raise InputError(self.faults.get(name, f"{self.path}: the column {name} is empty"))

    def find(self, option: str, name: str) -> str:
        column = find_column(name, self.frame.columns)
        if column is None:
            hint = suggest(name, self.frame.columns)
            raise InputError(f"{option}={name}: {self.path} has no such column; {hint}")
        return column

    def where(self, condition: str) -> "Results":
        name, equals, wanted = condition.partition("=")
        if not equals:
            raise InputError(f"--where={condition}: expected COLUMN=VALUE")
        column = self.find("--where", name)
        shown = self.frame[column].map(columns.show)
        spellings = [wanted.strip().casefold(), without_unit(wanted.strip())]
        kept = self.frame[shown.str.casefold().isin(spellings)]
        if kept.empty:
            values = ", ".join(shown.unique()[:20])
            raise InputError(f"--where={condition}: no row has that; {column} is one of {values}")
        return replace(self, frame=kept)

    def varied(self, beside: Iterable[str] = ()) -> list[str]:
        """The settings that tell apart rows which `beside` does not.

        One that only follows another, as the device follows the processor, is left out.
        """
        chosen = list(beside)
        start = len(chosen)
        cells = count_cells(self.frame, chosen)
        # A table budget chooses the window, so the budget is the setting to name.
        for setting in sorted(self.settings, key=lambda name: name == "window"):
            if (
                setting not in chosen
                and (more := count_cells(self.frame, [*chosen, setting])) > cells
            ):
                chosen.append(setting)
                cells = more
        return chosen[start:]

    def fixed(self) -> dict[str, str]:
        return {
            setting: columns.show(self.frame[setting].iloc[0])
            for setting in self.settings
            if self.frame[setting].nunique() == 1
        }

    def split(self, settings: Sequence[str]) -> list[tuple[str, "Results"]]:
        """Each combination of these settings, by name, in the file's order."""
        if not settings:
            return [("", self)]
        return [
            (", ".join(map(name_value, settings, values)), replace(self, frame=part))
            for values, part in self.frame.groupby(list(settings), sort=False, dropna=False)
        ]


def name_value(setting: str, value: object) -> str:
    text = columns.show(value)
    return text if setting in ("curve", "algorithm", "cpu") else f"{setting} = {text}"


def count_cells(frame: pd.DataFrame, settings: list[str]) -> int:
    return len(frame[settings].drop_duplicates()) if settings else 1


def without_unit(text: str) -> str:
    """5Mbps, 2ms or 0.50 as a numeric column shows it."""
    rate_prefixes = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9}
    time_prefixes = {"": 1, "m": 1e-3, "u": 1e-6, "n": 1e-9}
    try:
        for pattern, prefixes in ((RATE, rate_prefixes), (TIME, time_prefixes)):
            if found := pattern.fullmatch(text):
                return columns.show(float(found[1]) * prefixes[found[2].lower()])
        return columns.show(float(text))
    except ValueError:
        return text


def find_settings(names: list[str]) -> list[str]:
    """The known ones, and any other column that stands to the left of rng_run."""
    left = names[: names.index("rng_run")] if "rng_run" in names else []
    return [
        name
        for name in names
        if name in columns.SETTINGS
        or (name in left and not columns.is_known_measure(name) and name not in columns.FLAGS)
    ]


def read_numbers(sheet: Sheet, name: str, mark: str | None) -> list[float]:
    numbers = {}
    for line, cell in zip(sheet.lines, sheet.columns[name], strict=True):
        if cell not in numbers:
            try:
                numbers[cell] = read_number(cell, mark)
            except ValueError as error:
                raise InputError(f"{sheet.path}, line {line}: {name}: {cell} {error}") from error
    return [numbers[cell] for cell in sheet.columns[name]]


def read_texts(name: str, cells: list[str]) -> list[str]:
    texts = [cell.removeprefix("'") for cell in cells]
    if name.endswith("_version"):
        return [text.replace(",", ".") for text in texts]
    if name not in columns.NAMES and not {text.lower() for text in texts} <= {"true", "false", ""}:
        return texts
    spellings: dict[str, str] = {}
    lower = (text.lower() if text.isupper() or text.istitle() else text for text in texts)
    return [spellings.setdefault(text.casefold(), text) for text in lower]


def read_results(path: Path, conditions: Sequence[str] = ()) -> Results:
    sheet = read_sheet(path / "results.csv" if path.is_dir() else path)
    names = list(sheet.columns)
    settings = find_settings(names)
    mark = find_decimal_mark(sheet, [name for name in names if name not in settings])
    data: dict[str, list[float] | list[str]] = {}
    faults = {}
    for name, cells in sheet.columns.items():
        if name in ("rng_run", "curve", "algorithm") and "" in cells and any(cells):
            line = sheet.lines[cells.index("")]
            raise InputError(f"{sheet.path}, line {line}: {name} is empty; each row must be a run")
        try:
            if name in columns.TEXTS and not all(cell.isdecimal() for cell in cells):
                raise InputError(f"{sheet.path}: the column {name} holds text")
            numbers = read_numbers(sheet, name, mark)
            for line, number in zip(sheet.lines, numbers, strict=True):
                if name in settings and math.isnan(number):
                    raise InputError(f"{sheet.path}, line {line}: {name} has no value")
            data[name] = numbers
        except InputError as error:
            if columns.is_known_measure(name) or (name in columns.NUMBERS and "curve" in names):
                raise
            faults[name] = str(error)
            data[name] = read_texts(name, cells)
    results = Results(sheet.path, pd.DataFrame(data, index=sheet.lines), settings, faults)
    for condition in conditions:
        results = results.where(condition)
    return results
