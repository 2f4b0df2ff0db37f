# SPDX-License-Identifier: GPL-2.0-only
"""What a student can check without the course secret: that each answer is of the right kind."""

from ..console import say
from ..errors import InputError
from .course import find_lab
from .marking import collect_answers, make_lot
from .submissions import Paper, Submissions


def check_format(paper: Paper, found: Submissions) -> list[str]:
    """Prints how far the paper is filled in, and gives its faults."""
    try:
        given = collect_answers(paper)
    except InputError as error:
        return [str(error)]
    questions = find_lab(make_lot(paper)).QUESTIONS
    faults = []
    for question in questions:
        if entry := given.get(question.name):
            try:
                question.check_form(entry.answer)
                if entry.doubt:
                    raise ValueError(entry.doubt)
            except ValueError as error:
                faults.append(f"{entry.place}: {entry.answer!r} for {question.name}: {error}")
    blank = " ".join(question.name for question in questions if question.name not in given)
    print(
        f"{paper.student.id}, lab {paper.lab}: {len(given) - len(faults)} of {len(questions)}"
        f" answers can be read{f'; blank: {blank}' if blank else ''}"
    )
    if paper.has_code and not found.find_sources(paper):
        say(f"{paper.files[0]}: hand in my-multiplier.cc with it")
    return faults
