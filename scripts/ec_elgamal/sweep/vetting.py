# SPDX-License-Identifier: GPL-2.0-only
"""Finds a study's mistakes before the sweep, with few starts of the program."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..text import suggest
from .job import Outcome, Verdict
from .study import Combination, Setting, Study

Trial = Callable[[list[Combination]], Iterable[tuple[Combination, Outcome]]]


def check_names(study: Study, options: Sequence[str]) -> None:
    known = {option.lower() for option in options}
    for name, values in study.parameters.items():
        if known and name.lower() not in known and "::" not in name:
            raise study.error(name, f"{name}: unknown option; {suggest(name, options)}")
        # Otherwise the first run to end would choose the keys of all the others.
        for value in values if name.lower() == "keydir" else []:
            if value.lower() != "none" and not any((study.folder / value).glob("*.pem")):
                raise study.error(name, f"{value} holds no keys; make them with five-nodes")


def check_values(
    study: Study, combinations: list[Combination], proven: list[Combination], trial: Trial
) -> None:
    """Tries combinations until each value has been in one that works, or none is left."""
    cleared = {setting for combination in proven for setting in combination}
    untried = dict.fromkeys(combinations)
    while batch := cover(untried, cleared):
        for combination, outcome in trial(batch):
            del untried[combination]
            if outcome.verdict is Verdict.REFUSED:
                option = re.search(r"(?:^|: )(?:--)?([\w:]+)=", outcome.message)
                raise study.error(option[1] if option else "", outcome.message)
            # A pair that cannot run may hide a misspelling in a later option.
            if outcome.verdict is not Verdict.CANNOT_RUN:
                cleared.update(combination)
        untried = {each: None for each in untried if not cleared.issuperset(each)}


def cover(combinations: Iterable[Combination], cleared: set[Setting]) -> list[Combination]:
    """Picks few combinations that between them hold every value not yet cleared."""
    covered = set(cleared)
    candidates = list(combinations)
    picked = []
    for gain in range(max(map(len, candidates), default=0), 0, -1):
        for combination in candidates:
            if sum(setting not in covered for setting in combination) >= gain:
                picked.append(combination)
                covered.update(combination)
    return picked
