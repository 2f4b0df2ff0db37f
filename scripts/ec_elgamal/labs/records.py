# SPDX-License-Identifier: GPL-2.0-only
"""Reads the named columns of a CSV file or a workbook, as people save them."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..analysis.sheet import LINES_BEFORE_HEADER, split
from ..errors import InputError
from ..text import DELIMITERS, find_delimiter, read_text, squeeze
from .workbook import read_worksheets

MAX_FILE_MIB = 4
END = "\uffff"
"""A line that no class list or answer holds. Only a quote that is never closed can swallow it."""

Headings = Mapping[str, Sequence[str]]
"""For each column that is wanted, the headings that it may have, the best first."""


class WrongFileError(InputError):
    """The file is not the table that is wanted, as opposed to one with a fault in it."""


class NoHeaderError(WrongFileError):
    """No line near the top has the headings that are wanted."""


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[str, str]
    """Of the columns that are wanted."""
    row: dict[str, str]
    """Every cell, by its heading as the file spells it."""


def locate(cells: Sequence[str], wanted: Headings) -> dict[str, int] | None:
    """The place of each wanted column, if this line is the header."""
    found = [squeeze(cell) for cell in cells]
    places = {
        name: found.index(squeeze(heading))
        for name, headings in wanted.items()
        for heading in reversed(headings)
        if squeeze(heading) in found
    }
    return places if len(places) == len(wanted) else None


def find_header(path: Path, text: str, wanted: Headings) -> tuple[int, str, list[str]]:
    """Gives its line, the delimiter and its cells. A title may stand above it."""
    top = "\n".join(text.split("\n")[:LINES_BEFORE_HEADER])
    try:
        headers = {
            delimiter: max(rows, key=lambda row: len(row[1]))
            for delimiter in DELIMITERS
            if (rows := [row for row in split(top, delimiter, path) if locate(row[1], wanted)])
        }
    except InputError as error:
        raise WrongFileError(error) from error
    if not headers:
        names = ", ".join(" or ".join(map(repr, headings)) for headings in wanted.values())
        raise NoHeaderError(f"{path}, line 1: expected a row of headings with {names}")
    delimiter = find_delimiter(text, "".join(headers))
    line, cells = headers[delimiter]
    return line, delimiter, cells


def parse_records(path: Path, text: str, wanted: Headings, open_ended: str | None) -> list[Record]:
    first, delimiter, header = find_header(path, text, wanted)
    places = locate(header, wanted) or {}
    headings = [squeeze(cell) for cell in header]
    for place in places.values():
        if headings.count(headings[place]) > 1:
            raise InputError(f"{path}, line {first}: two columns are named {header[place]}")
    *rows, (_, last) = split(f"{text}\n{END}", delimiter, path)
    if last != [END]:
        line = rows[-1][0] + 1 if rows else 1
        raise InputError(f"{path}, line {line}: a quotation mark is never closed")
    width = max(i for i, cell in enumerate(header) if cell) + 1
    records = []
    for line, cells in rows:
        if line <= first or cells == header:
            continue
        if any(cells[width:]):
            if places.get(open_ended or "") != width - 1:
                raise InputError(f"{path}, line {line}: more cells than the {width} headings")
            cells[width - 1] = delimiter.join(cells[width - 1 :]).rstrip(delimiter)
        cells = [cell.removeprefix("'") for cell in cells] + [""] * width
        chosen = {name: cells[i] for name, i in places.items()}
        records.append(Record(line, chosen, dict(zip(header[:width], cells, strict=False))))
    if not records:
        raise InputError(f"{path}, line {first}: no rows below the headings")
    return records


def read_records(path: Path, wanted: Headings, open_ended: str | None = None) -> list[Record]:
    """Reads the wanted columns of each row.

    If `open_ended` is the last column, it may hold unquoted commas. A workbook gives the rows of
    every worksheet that has the headings.
    """
    try:
        is_workbook = path.is_file() and zipfile.is_zipfile(path)
        texts = read_worksheets(path) if is_workbook else [read_text(path, MAX_FILE_MIB)]
    except InputError as error:
        raise WrongFileError(error) from error
    records, refusals = [], []
    for text in texts:
        try:
            records += parse_records(path, text, wanted, open_ended)
        except NoHeaderError as error:
            refusals.append(error)
    if not records:
        raise refusals[0]
    return records
