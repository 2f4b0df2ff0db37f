# SPDX-License-Identifier: GPL-2.0-only
"""Study files."""

import math
import re
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..programs import FIVE_NODES, OUTPUT_OPTIONS
from ..text import read_text, suggest

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MAX_FILE_MIB = 1
MAX_RUNS = 100_000
KEYS = ("runs", "program", "parameters")

Setting = tuple[str, str]
"""An option's name and value."""
Combination = tuple[Setting, ...]


@dataclass(frozen=True)
class Study:
    path: Path
    text: str
    runs: int
    program: str
    parameters: dict[str, list[str]]

    @property
    def folder(self) -> Path:
        """Where the runs start, so that a study and its files can move together."""
        return self.path.absolute().parent

    def combinations(self) -> list[Combination]:
        """In the file's order, with the last parameter changing fastest."""
        choices = [[(name, value) for value in values] for name, values in self.parameters.items()]
        return list(product(*choices))

    def error(self, key: str, cause: str) -> InputError:
        return locate_error(self.path, self.text, key, cause)


def locate_error(path: Path, text: str, key: str, cause: str) -> InputError:
    pattern = rf"""^[ \t\[]*["']? *{re.escape(key)} *["']?[ \t]*[=\]]"""
    found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE) if key else None
    line = ", line " + str(text.count("\n", 0, found.start()) + 1) if found else ""
    return InputError(f"{path}{line}: {cause}")


class BadKeyError(Exception):
    """Holds the key and the cause."""


def read_study(path: Path) -> Study:
    text = read_text(path, MAX_FILE_MIB)
    try:
        return Study(path, text, *interpret(tomllib.loads(text)))
    except BadKeyError as error:
        key, cause = error.args
        raise locate_error(path, text, key, f"{key}: {cause}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'{path}: {error}; write text as "m-ary", a fraction as 0.5 and a list as [1, 2]'
        ) from error


def tidy_keys(table: dict[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lstrip("-")
        if name.lower() in map(str.lower, tidy):
            raise BadKeyError(key, "given twice")
        tidy[name] = value
    return tidy


def interpret(document: dict[str, Any]) -> tuple[int, str, dict[str, list[str]]]:
    top = {key.lower(): value for key, value in tidy_keys(document).items()}
    for key in top:
        if key not in KEYS:
            raise BadKeyError(
                key, f"unknown key (options go under [parameters]); {suggest(key, KEYS)}"
            )
    table = top.get("parameters")
    if not isinstance(table, dict):
        raise BadKeyError("parameters", "expected a line [parameters], with the options below it")
    parameters = {name: read_values(name, value) for name, value in tidy_keys(table).items()}
    runs = top.get("runs")
    if type(runs) is not int or runs < 1:
        raise BadKeyError("runs", "expected a whole number from 1 up, above [parameters]")
    total = runs * math.prod(map(len, parameters.values()))
    if total > MAX_RUNS:
        raise BadKeyError("runs", f"the study has {total} runs in all; the limit is {MAX_RUNS}")
    program = top.get("program", FIVE_NODES)
    if not isinstance(program, str) or not program.strip() or not program.isprintable():
        raise BadKeyError("program", "expected a program's name or path, in quotes")
    return runs, program.strip(), parameters


def read_values(name: str, given: object) -> list[str]:
    if not re.fullmatch(r"\w[\w:./-]*", name):
        raise BadKeyError(name, "not an option's name")
    if name.lower() == "rngrun":
        raise BadKeyError(name, "the sweep sets this, from 1 to runs")
    if name.lower() in (*OUTPUT_OPTIONS, "check"):
        raise BadKeyError(name, "this belongs to a single run; use five-nodes")
    values = [spell(name, value) for value in (given if isinstance(given, list) else [given])]
    if not values:
        raise BadKeyError(name, "the list is empty")
    seen = set()
    for value in values:
        if value in seen:
            raise BadKeyError(name, f"{value} is listed twice (a fraction takes a point: 0.5)")
        seen.add(value)
    return values


def spell(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, str) and "\0" not in value:
        return value.strip()
    raise BadKeyError(name, 'expected text, a number, true, false, or a list of these: ["a", "b"]')
