# SPDX-License-Identifier: GPL-2.0-only
"""Student IDs and class lists."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..text import squeeze
from .records import NoHeaderError, Record, read_records

MAX_ID_CHARACTERS = 64
MAX_FOLDER_BYTES = 255
MAX_STUDENTS = 5000
ID_HEADINGS = ("student id", "id", "student number", "id number", "student", "username")
"""In order of preference."""
NAME_HEADINGS = (
    *("name", "full name", "first name", "last name", "surname", "email", "email address"),
    *("sis user id", "sis login id", "section", "group"),
)
"""The other columns by which a gradebook knows a student."""
GRADEBOOK_ROWS = ("pointspossible", "manualposting", "muted")
REFORMATTED = r"[0-9]+(?:[.,][0-9]+)?[eE]\+[0-9]+|[0-9]+[.,]0+|[0-9]{1,3}(?:[., '][0-9]{3})+"
"""What a spreadsheet makes of an ID that it takes for a number: 1.23E+11, 1234.00 or 1,234."""


@dataclass(frozen=True)
class Student:
    id: str

    @staticmethod
    def parse(text: str) -> "Student":
        """Raises ValueError with the cause."""
        student = Student(unicodedata.normalize("NFC", text).strip())
        if not squeeze(student.id):
            raise ValueError("expected an ID, with a letter or a digit in it")
        if not student.id.isprintable():
            raise ValueError("expected an ID on one line, without control characters")
        if len(student.id) > MAX_ID_CHARACTERS or len(student.folder.encode()) > MAX_FOLDER_BYTES:
            raise ValueError(f"too long; an ID has at most {MAX_ID_CHARACTERS} characters")
        return student

    @property
    def identity(self) -> str:
        """The ID without letter case, extra spaces, or leading zeros, which a spreadsheet drops."""
        text = " ".join(unicodedata.normalize("NFKC", self.id).casefold().split())
        return str(int(text)) if re.fullmatch("[0-9]+", text) else text

    def is_named_in(self, path: Path) -> bool:
        """Whether the ID is a whole word of the path, as in week1/s001_answers.csv."""
        names = "|".join(map(re.escape, (self.id, self.folder)))
        return bool(re.search(rf"(?<![^\W_])(?:{names})(?![^\W_])", str(path), re.IGNORECASE))

    @property
    def folder(self) -> str:
        """One harmless path component, which no other ID shares."""
        return re.sub(
            r"[^\w.@-]|^[.@-]|\.$",
            lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()),
            self.id,
        )


Roster = dict[Student, dict[str, str]]
"""Each student of a class list, with the cells that say who they are."""


def is_about_columns(record: Record) -> bool:
    """Whether this is one of a gradebook's rows that describe its columns, and not a student."""
    cells = [record.cells["id"]] if record.cells["id"] else record.row.values()
    return any(squeeze(cell) in GRADEBOOK_ROWS for cell in cells)


def read_roster(path: Path, heading: str | None) -> Roster:
    roster: Roster = {}
    lines: dict[str, int] = {}
    try:
        records = read_records(path, {"id": (heading,) if heading else ID_HEADINGS})
    except NoHeaderError as error:
        raise InputError(f"{error}; --idColumn names another heading") from error
    naming = {squeeze(name) for name in (heading or "id", *ID_HEADINGS, *NAME_HEADINGS)}
    for record in records:
        if is_about_columns(record):
            continue
        try:
            student = Student.parse(record.cells["id"])
            if re.fullmatch(REFORMATTED, student.id):
                raise ValueError("this was saved as a number; format the ID column as text")
            if squeeze(student.id) in ("total", "totals", "sum", "average"):
                raise ValueError("expected an ID; remove any row of totals")
            if student.identity in lines:
                raise ValueError(f"the same ID as on line {lines[student.identity]}")
        except ValueError as error:
            cell = record.cells["id"][:80]
            raise InputError(f"{path}, line {record.line}: {cell!r}: {error}") from error
        lines[student.identity] = record.line
        roster[student] = {
            name: cell for name, cell in record.row.items() if squeeze(name) in naming
        }
    if not 0 < len(roster) <= MAX_STUDENTS:
        raise InputError(
            f"{path}: {len(roster)} students; the least is 1, the limit is {MAX_STUDENTS}"
        )
    return roster


def read_class(path: Path, heading: str | None) -> list[Student]:
    return list(read_roster(path, heading))
