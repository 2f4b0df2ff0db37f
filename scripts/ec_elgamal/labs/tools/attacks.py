# SPDX-License-Identifier: GPL-2.0-only
"""The commands `lab tamper` and `lab reuse`, which are the C++ programs of doc/labs/attacks."""

import argparse
import os

from ...programs import find_program

SUMMARIES = {
    "tamper": "simulate a relay that alters a message",
    "reuse": "simulate a sender that uses k twice, and an eavesdropper",
}


def run(name: str, arguments: argparse.Namespace) -> int:
    program = find_program(f"ec-elgamal-lab-{name}")
    os.execv(program, [str(program), *arguments.other_options])
