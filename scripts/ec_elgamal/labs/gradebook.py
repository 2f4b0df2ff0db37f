# SPDX-License-Identifier: GPL-2.0-only
"""The marks of a class: a row for every student on its list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .marking import ConflictError, Mark
from .students import Roster
from .submissions import Paper

COLUMNS = ("total", "out_of", "missing", "duplicated", "refused", "files")
"""They follow the class list's own columns, and one for each lab."""


@dataclass(frozen=True)
class Outcome:
    paper: Paper
    result: Mark | Exception
    """The mark, or why there is none."""


def join_paths(paths: Iterable[Path]) -> str:
    return "; ".join(dict.fromkeys(map(str, paths)))


def make_row(
    outcomes: Sequence[Outcome], unread: Sequence[Path], out_of: Mapping[int, int]
) -> list[object]:
    """Takes one student's outcomes, and the files with their ID that could not be read."""
    marks: dict[int, Mark] = {}
    missing, duplicated, refused = [], [], list(unread)
    for lab in out_of:
        own = [outcome for outcome in outcomes if outcome.paper.lab == lab]
        marked = [outcome.result for outcome in own if isinstance(outcome.result, Mark)]
        files = [path for outcome in own for path in outcome.paper.files]
        if len(marked) == 1:
            marks[lab] = marked[0]
        if not own:
            missing.append(f"lab{lab}")
        if len(files) > 1 or any(isinstance(outcome.result, ConflictError) for outcome in own):
            duplicated.append(f"lab{lab}")
        if own:
            refused += [path for path in files if lab not in marks or path not in marks[lab].files]
    return [
        *(marks[lab].right if lab in marks else "" for lab in out_of),
        sum(mark.right for mark in marks.values()),
        sum(len(marks[lab].verdicts) if lab in marks else most for lab, most in out_of.items()),
        " ".join(missing),
        " ".join(duplicated),
        join_paths(refused),
        join_paths(path for mark in marks.values() for path in mark.files),
    ]


def make_table(
    roster: Roster, outcomes: Sequence[Outcome], unread: Sequence[Path], out_of: Mapping[int, int]
) -> list[list[object]]:
    """Returns the gradebook's rows, with its header.

    `out_of` maps each lab that counts to its full marks, for a student who has no mark in it.
    """
    by_student: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        by_student.setdefault(outcome.paper.student.identity, []).append(outcome)
    headings = list(next(iter(roster.values())))
    table: list[list[object]] = [[*headings, *(f"lab{lab}" for lab in out_of), *COLUMNS]]
    for student, cells in roster.items():
        own = by_student.get(student.identity, [])
        row = make_row(own, [path for path in unread if student.is_named_in(path)], out_of)
        table.append([*(cells.get(heading, "") for heading in headings), *row])
    return table
