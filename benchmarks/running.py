# SPDX-License-Identifier: GPL-2.0-only
"""Runs the programs of the stand-alone build."""

import csv
import os
import subprocess
from pathlib import Path

BIN = Path(__file__).resolve().parents[1] / "build" / "bin"


def read_output(program: str, *options: str) -> str:
    return subprocess.check_output([BIN / f"ec-elgamal-{program}", *options], text=True)


def measure(*options: str, program: str = "five-nodes") -> tuple[dict[str, str], int]:
    """Returns a simulation's row, and the most memory that its process held."""
    command = [str(BIN / f"ec-elgamal-{program}"), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        rows = list(csv.DictReader(process.stdout))
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return rows[0], usage.ru_maxrss * 1024
