# SPDX-License-Identifier: GPL-2.0-only
"""Why a sweep's folder has no rows for a combination."""

import json
from pathlib import Path

from ..errors import InputError
from ..text import read_text

FORMAT = 1
MAX_FILE_MIB = 128


def read_record(path: Path) -> list[list[str]]:
    try:
        record = json.loads(read_text(path, MAX_FILE_MIB))
        if record["format"] != FORMAT:
            raise InputError(f"{path} has format {record['format']}; update ec-elgamal")
        return [
            [
                str(entry["label"]),
                "skipped"
                if entry["status"] == "skipped"
                else f"{entry['status']}, RngRun {', '.join(map(str, entry['rng_runs']))}",
                str(entry["reason"]),
            ]
            for entry in record["missing"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: damaged; run the sweep again to rewrite it") from error


def read_lists(folder: Path) -> list[list[str]]:
    """Reads skipped.txt and failed.txt, for a folder of the first release, with no missing.json."""
    rows = []
    if (folder / "skipped.txt").exists():
        for line in filter(None, read_text(folder / "skipped.txt", MAX_FILE_MIB).splitlines()):
            combination, _, reason = line.partition(": ")
            rows.append([combination, "skipped", reason])
    if (folder / "failed.txt").exists():
        # Each reason is followed by its command, indented.
        for line in filter(None, read_text(folder / "failed.txt", MAX_FILE_MIB).splitlines()):
            if not line.startswith(" "):
                rows.append(["", "failed", line])
            elif rows:
                rows[-1][0] = " ".join(word for word in line.split() if word.startswith("--"))
    return rows


def list_missing(results: Path) -> list[list[str]]:
    """Each combination, what became of it, and why. A file that no sweep wrote has none."""
    if not results.is_dir() and results.name != "results.csv":
        return []
    folder = results if results.is_dir() else results.parent
    record = folder / "missing.json"
    return read_record(record) if record.exists() else read_lists(folder)
