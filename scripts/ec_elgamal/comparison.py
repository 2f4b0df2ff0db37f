# SPDX-License-Identifier: GPL-2.0-only
"""The experiment of Wu's section 4.3: nine algorithms on three curves."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from rich.console import Console
from rich.progress import track

from .errors import InputError
from .figure import draw_three_times
from .output import prepare_folder, write_file, write_rows
from .programs import find_program, run_for_row
from .table import format_table

CURVES = ("secp256k1", "secp384r1", "secp521r1")
ALGORITHMS = (
    "double-and-add",
    "naf",
    "2k-ary",
    "sliding-window",
    "montgomery-ladder",
    "fixed-base-comb",
    "fixed-window",
    "m-ary",
    "m-ary-binary",
)
SINGLE_RUN_OPTIONS = ("curve", "algorithm", "messagelog", "receiveddir", "pcap")


def compare(folder: Path, options: Sequence[str]) -> None:
    """Prints the table, and writes comparison.csv and comparison.png."""
    for option in options:
        if option.partition("=")[0].lstrip("-").split("::")[-1].lower() in SINGLE_RUN_OPTIONS:
            raise InputError(f"{option}: this belongs to a single run; use five-nodes")
    program = find_program("ec-elgamal-five-nodes")
    prepare_folder(folder)
    messages = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    # One run at a time, so that none disturbs another's host times.
    rows = [
        run_for_row(program, [f"--curve={curve}", f"--algorithm={algorithm}", *options])
        for curve, algorithm in track(
            list(product(CURVES, ALGORITHMS)),
            "Simulating",
            console=messages,
            transient=True,
            disable=not messages.is_terminal,
        )
    ]
    print(format_table(rows), flush=True)
    write_rows(folder / "comparison.csv", rows)
    write_file(folder / "comparison.png", draw_three_times(rows))
    messages.print(f"Wrote {folder / 'comparison.csv'} and {folder / 'comparison.png'}")
