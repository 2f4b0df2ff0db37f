# SPDX-License-Identifier: GPL-2.0-only
"""Files of answers. A blank sheet, a filled one and the key all have this form."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..output import as_cell, quote
from ..text import NUMBER, squeeze, suggest
from .course import EDITIONS, LABS
from .records import read_records
from .students import Student

FILE_NAME = "answers.csv"
COLUMNS = ("student", "lab", "handout", "question", "answer")
MAX_ANSWER_CHARACTERS = 200


@dataclass(frozen=True)
class Entry:
    student: Student
    lab: int
    handout: str
    """Its code, without the hyphen."""
    question: str
    answer: str
    place: str = ""
    """The file and line that it was read from."""

    @property
    def edition(self) -> int:
        return read_edition(self.handout)


def read_edition(handout: str) -> int:
    found = re.fullmatch("(?:v([0-9]{1,3}))?[a-z]{8}", handout)
    if not found:
        raise ValueError(f"handout {handout[:80]!r}: expected the code that the sheet came with")
    return int(found[1] or 1)


def format_csv(lines: Iterable[Sequence[object]]) -> str:
    return "".join(",".join(quote(as_cell(str(cell))) for cell in line) + "\n" for line in lines)


def format_sheet(entries: Iterable[Entry]) -> str:
    rows = ((e.student.id, e.lab, e.handout, e.question, e.answer) for e in entries)
    return format_csv([COLUMNS, *rows])


def parse_entry(cells: dict[str, str], place: str) -> Entry:
    number = cells["lab"].replace(",", ".")
    lab = next((lab for lab in LABS if re.fullmatch(NUMBER, number) and float(number) == lab), None)
    if lab is None:
        raise ValueError(f"lab {cells['lab'][:80]!r}: expected 1 to {len(LABS)}")
    handout = squeeze(cells["handout"])
    edition = read_edition(handout)
    if lab not in EDITIONS.get(edition, {}):
        raise ValueError(f"this release has no edition {edition} of lab {lab}")
    names = {squeeze(question.name): question.name for question in EDITIONS[edition][lab].QUESTIONS}
    question = cells["question"][:80]
    if squeeze(question) not in names:
        raise ValueError(
            f"lab {lab} has no question {question!r}; {suggest(question, names.values())}"
        )
    if len(cells["answer"]) > MAX_ANSWER_CHARACTERS:
        raise ValueError(f"an answer has at most {MAX_ANSWER_CHARACTERS} characters")
    student = Student.parse(cells["student"])
    return Entry(student, lab, handout, names[squeeze(question)], cells["answer"], place)


def read_sheet(path: Path) -> list[Entry]:
    entries = []
    for record in read_records(path, {name: (name,) for name in COLUMNS}, "answer"):
        place = f"{path}, line {record.line}"
        try:
            entries.append(parse_entry(record.cells, place))
        except ValueError as error:
            raise InputError(f"{place}: {error}") from error
    return entries
