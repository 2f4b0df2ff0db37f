#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Prints the time and memory of sensor networks; with `profile`, where an hour's time goes."""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter

from running import BIN, measure

LARGE = ("--nodes=100",)
CASES = {
    "default": (),
    "100 nodes for 6 min": (*LARGE, "--messages=36"),
    "100 nodes for 1 h": (*LARGE, "--messages=360"),
}


def print_times() -> None:
    print("case,processor_seconds,cryptography_seconds,peak_mib,messages_sent,delivery_ratio")
    for name, options in CASES.items():
        before = sum(os.times()[2:4])
        row, peak_bytes = measure(*options, program="sensors")
        seconds = sum(os.times()[2:4]) - before
        cryptography = float(row["host_enc_time_s"]) + float(row["host_dec_time_s"])
        print(
            f"{name},{seconds:.2f},{cryptography:.2f},"
            f"{peak_bytes / 2**20:.1f},{row['messages_sent']},{row['delivery_ratio']}",
            flush=True,
        )


def find_owner(stack: str) -> str:
    """Names the owner of a call stack. Time in the C and C++ libraries goes to their caller."""
    if "Work::Measure" in stack:
        return "cryptography"
    for library in re.findall(r"\((/\S+)\)$", stack, re.MULTILINE):
        if "ec-elgamal" in library.rpartition("/")[2]:
            return "this module"
        if "libns3" in library:
            return "ns-3"
    return "unknown"


def print_profile() -> None:
    with tempfile.NamedTemporaryFile() as data:
        record = ["perf", "record", "-q", "-F", "49", "--call-graph=dwarf", "-o", data.name]
        command = [str(BIN / "ec-elgamal-sensors"), *CASES["100 nodes for 1 h"]]
        subprocess.run([*record, *command], check=True, stdout=subprocess.DEVNULL)
        show = ["perf", "script", "--no-inline", "-F", "ip,sym,dso", "-i", data.name]
        stacks = subprocess.check_output(show, text=True).strip().split("\n\n")
    print("owner,percent")
    for owner, samples in Counter(map(find_owner, stacks)).most_common():
        print(f"{owner},{100 * samples / len(stacks):.1f}")


if __name__ == "__main__":
    print_profile() if sys.argv[1:] == ["profile"] else print_times()
