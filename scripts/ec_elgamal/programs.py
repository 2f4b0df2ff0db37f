# SPDX-License-Identifier: GPL-2.0-only
"""Finds and runs the module's compiled programs."""

import csv
import io
import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError, ToolError

Row = dict[str, str]
"""A program's result, by column. Cells stay as printed, so that no digit is lost."""


def find_program(name: str) -> Path:
    """Looks in the folder EC_ELGAMAL_BIN, or else on PATH."""
    found = shutil.which(name, path=os.environ.get("EC_ELGAMAL_BIN"))
    if found is None:
        raise ToolError(f"cannot find {name}; put it on PATH, or set EC_ELGAMAL_BIN to its folder")
    return Path(found)


def run_for_row(program: Path, options: Sequence[str]) -> Row:
    """Runs a program that prints a CSV header and one row."""
    command = [str(program), *options]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    message = result.stderr.strip().removeprefix(f"{program.name}: ")
    if result.returncode == 2:
        raise InputError(message)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    if result.returncode != 0 or len(rows) != 1:
        raise ToolError(f"{shlex.join(command)} failed: {message or 'it printed no row'}")
    return rows[0]
