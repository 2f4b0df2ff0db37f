# SPDX-License-Identifier: GPL-2.0-only
"""Finds a study's mistakes before the sweep, with few starts of the program."""

from collections.abc import Callable, Iterable, Sequence

from ..text import suggest
from .outcome import Outcome, Verdict
from .plan import Plan
from .study import KEYS, Combination, Setting, Study

Trial = Callable[[list[Combination]], Iterable[tuple[Combination, Outcome]]]


def check_names(study: Study, options: Sequence[str]) -> None:
    known = {option.lower() for option in options}
    for name, values in study.list_values().items():
        if known and name.lower() not in known and "::" not in name:
            is_key = name.lower() in KEYS
            hint = "that key goes at the top of the file" if is_key else suggest(name, options)
            raise study.error(name, f"{name}: unknown option; {hint}")
        # The keys must exist beforehand, or the first run to write them would choose them for all.
        for value in values if name.lower() == "keydir" else []:
            if value.lower() != "none" and not any((study.folder / value).glob("*.pem")):
                raise study.error(name, f"{value} holds no keys; make them with five-nodes")
    for name in study.logs:
        if known and name.lower() not in known:
            raise study.error("logs", f"logs: {name}: unknown option; {suggest(name, options)}")


def check_values(
    study: Study, plan: Plan, is_proven: Callable[[Combination], bool], trial: Trial
) -> None:
    """Tries combinations until each value has been in one that works, or none is left."""
    cleared: set[Setting] = set()
    seen: set[Combination] = set()
    tried: set[Combination] = set()
    alike: list[Combination] = []
    while True:
        combinations = plan.list_combinations()
        cleared.update(*(c for c in combinations if c not in seen and is_proven(c)))
        seen.update(combinations)
        untried = [c for c in combinations if c not in tried and not cleared.issuperset(c)]
        # The plan drops an inapplicable option only once all its variants have been tried.
        batch = [c for c in dict.fromkeys(alike) if c not in tried and not is_proven(c)]
        batch, alike = batch or cover(untried, cleared), []
        if not batch:
            return
        for combination, outcome in trial(batch):
            tried.add(combination)
            entry = plan[combination]
            if outcome.verdict is Verdict.REFUSED:
                raise study.error(outcome.option, outcome.message, entry.case)
            if entry.inapplicable is not None:
                others = plan.list_alike(combination, [entry.inapplicable])
                alike += [other.combination for other in others]
            # A combination that cannot run proves nothing: a later option may still be misspelt.
            elif outcome.verdict not in (Verdict.CANNOT_RUN, Verdict.INAPPLICABLE):
                cleared.update(combination)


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
