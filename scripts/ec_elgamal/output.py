# SPDX-License-Identifier: GPL-2.0-only
"""Writes result files so that an earlier one is never left half overwritten."""

import contextlib
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError
from .programs import Row
from .text import NUMBER


def prepare_folder(folder: Path) -> None:
    """Reports a folder that cannot be written before any work is spent."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"cannot write in the folder {folder}: {error.strerror}") from error


def write_file(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def as_cell(text: str) -> str:
    """Marks text that a spreadsheet would take for a formula, as the programs do."""
    is_formula = text.startswith(tuple("=+-@\t\r'")) and not re.fullmatch(NUMBER, text)
    return "'" + text if is_formula else text


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    write_file(path, "".join(",".join(map(quote, line)) + "\n" for line in lines).encode())


def quote(cell: str) -> str:
    """Quotes more than the csv module does: some spreadsheets split at semicolons or tabs."""
    return '"' + cell.replace('"', '""') + '"' if re.search('[,;"\t\r\n]', cell) else cell
