# SPDX-License-Identifier: GPL-2.0-only
"""The command `lab check`: marks files of answers."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..console import progress_bar, say
from ..errors import InputError
from .answer_sheet import FILE_NAME, Entry, format_csv, read_sheet
from .course import LABS
from .lot import SECRET_VARIABLE, Lot, get_secret
from .questions import Question

SUMMARY = "mark files of answers, and print a CSV row for each student and lab"
COLUMNS = ("student", "lab", "handout", "right", "out_of", "wrong", "blank")


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help=f"a file of answers, or a folder to search for {FILE_NAME}",
    )


def find_sheets(paths: Sequence[Path]) -> list[Path]:
    sheets = []
    for path in paths:
        inside = sorted(p for p in path.rglob("*") if p.name.lower() == FILE_NAME)
        if path.is_dir() and not inside:
            raise InputError(f"{path}: no file named {FILE_NAME} in this folder")
        sheets += inside or [path]
    return list({sheet.resolve(): sheet for sheet in sheets}.values())


def find_lot(entry: Entry) -> Lot:
    """Under a course secret, a practice sheet earns no mark."""
    lot = Lot(get_secret(), entry.lab, entry.student)
    if entry.handout != lot.code:
        cause = (
            f"is not that of {entry.student.id} for lab {lot.lab} under this {SECRET_VARIABLE}"
            if lot.secret
            else f"can be marked only with the course's {SECRET_VARIABLE}"
        )
        raise InputError(f"{entry.place}: the handout {entry.handout[:80]!r} {cause}")
    return lot


def is_right(question: Question, entry: Entry, key: str) -> bool:
    try:
        return question.agrees(entry.answer, key)
    except ValueError as error:
        say(f"{entry.place}: {entry.answer!r} is marked wrong: {error}")
        return False


def mark(entries: Sequence[Entry]) -> tuple[object, ...]:
    """Takes one student's entries for one handout."""
    lot = find_lot(entries[0])
    given: dict[str, Entry] = {}
    for entry in entries:
        if entry.answer and given.setdefault(entry.question, entry).answer != entry.answer:
            earlier = given[entry.question].place
            raise InputError(f"{entry.place}: {entry.question} has another answer in {earlier}")
    questions = LABS[lot.lab].QUESTIONS
    key = LABS[lot.lab].solve(lot) if given else {}
    blank = [q.name for q in questions if q.name not in given]
    wrong = [
        q.name
        for q in questions
        if q.name in given and not is_right(q, given[q.name], str(key[q.name]))
    ]
    right = len(questions) - len(wrong) - len(blank)
    return (
        lot.student.id,
        lot.lab,
        lot.code,
        right,
        len(questions),
        *map(" ".join, (wrong, blank)),
    )


def run(arguments: argparse.Namespace) -> int:
    """One student's bad file does not hold up the others' marks."""
    refusals = []
    papers: dict[tuple[str, int, str], list[Entry]] = {}
    for path in find_sheets(arguments.paths):
        try:
            for entry in read_sheet(path):
                paper = (entry.student.identity, entry.lab, entry.handout)
                papers.setdefault(paper, []).append(entry)
        except InputError as error:
            refusals.append(error)
    rows = []
    with progress_bar("Marking", len(papers)) as advance:
        for entries in papers.values():
            try:
                rows.append(mark(entries))
            except InputError as error:
                refusals.append(error)
            advance()
    if rows:
        sys.stdout.write(format_csv([COLUMNS, *rows]))
    for refusal in refusals:
        say(f"ec-elgamal: {refusal}")
    return InputError.status if refusals else 0
