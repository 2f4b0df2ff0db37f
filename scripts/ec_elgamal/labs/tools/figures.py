# SPDX-License-Identifier: GPL-2.0-only
"""The option --out of the tools that draw."""

import argparse
from pathlib import Path

from ...analysis.plot import FORMATS
from ...errors import InputError
from ...output import prepare_folder


def declare_out(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument(
        "--out", type=Path, required=required, metavar="FILE", help="ends in .png, .svg or .pdf"
    )


def prepare_out(path: Path) -> str:
    """Gives the file's format."""
    file_format = path.suffix[1:].lower()
    if file_format not in FORMATS:
        raise InputError(f"--out={path}: expected a name that ends in .png, .svg or .pdf")
    prepare_folder(path.parent)
    return file_format
