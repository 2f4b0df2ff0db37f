# SPDX-License-Identifier: GPL-2.0-only
"""Marks one student's answers to one handout."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..console import say
from ..errors import InputError
from ..text import squeeze
from .answer_sheet import Entry
from .course import find_lab
from .lot import SECRET_VARIABLE, Lot, get_secret
from .questions import AnyOf, Question
from .submissions import Paper


class ConflictError(InputError):
    """Two files of one student disagree, and only a person can choose between them."""


@dataclass
class Mark:
    lot: Lot
    files: list[Path]
    verdicts: dict[str, bool | None] = field(default_factory=dict)
    """For each question, whether it is right. None stands for a blank."""

    def list_questions(self, verdict: bool | None) -> list[str]:
        return [name for name, found in self.verdicts.items() if found is verdict]

    @property
    def right(self) -> int:
        return len(self.list_questions(True))


def make_lot(paper: Paper) -> Lot:
    return Lot(get_secret(), paper.lab, paper.student, paper.edition)


def check_handout(entry: Entry, lot: Lot) -> None:
    """Refuses a sheet from another handout, such as a practice one under a course secret."""
    if entry.handout != squeeze(lot.code):
        cause = (
            f"is not that of {entry.student.id} for lab {lot.lab} under this {SECRET_VARIABLE}"
            if lot.secret
            else f"can be marked only with the course's {SECRET_VARIABLE}; try --format-only"
        )
        raise InputError(f"{entry.place}: the handout {cause}")


def collect_answers(paper: Paper) -> Mapping[str, Entry]:
    """Returns the answers by question. Copies of a sheet may fill each other's blanks."""
    given: dict[str, Entry] = {}
    for entry in paper.entries:
        if entry.note:
            say(f"{entry.place}: {entry.note[:80]!r} is taken for a note beside {entry.answer!r}")
        if entry.answer and given.setdefault(entry.question, entry).answer != entry.answer:
            earlier = given[entry.question].place
            raise ConflictError(f"{entry.place}: {entry.question} has another answer in {earlier}")
    return given


def is_right(question: Question, entry: Entry, key: object) -> bool:
    keys = key.answers if isinstance(key, AnyOf) else (key,)
    if entry.doubt:
        say(f"{entry.place}: {entry.question} is marked as {entry.answer!r}, but {entry.doubt}")
    try:
        return any(question.agrees(entry.answer, str(right)) for right in keys)
    except ValueError as error:
        say(f"{entry.place}: {entry.answer!r} is marked wrong: {error}")
        return False


def mark_answers(paper: Paper) -> Mark:
    lot = make_lot(paper)
    check_handout(paper.entries[0], lot)
    given = collect_answers(paper)
    key = find_lab(lot).solve(lot) if given else {}
    verdicts = {
        q.name: is_right(q, given[q.name], key[q.name]) if q.name in given else None
        for q in find_lab(lot).QUESTIONS
    }
    return Mark(lot, list(paper.files), verdicts)
