# SPDX-License-Identifier: GPL-2.0-only
"""Which combinations to run, once the program has said that some options do not apply."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from .study import Case, Combination, Setting, Study


@dataclass
class Entry:
    combination: Combination
    case: Case
    place: int
    """Its position in the study's order."""
    left_out: frozenset[str] = frozenset()
    """The options that the study gave it, and that do not apply."""
    inapplicable: str | None = None
    """The option for which the program turned it down. Another entry then stands for it."""


class Plan:
    """Combinations that differ only in an option that does not apply are run once.

    If the program accepts one of them, as it does window = 0 for naf, that one stands for all.
    Otherwise they give way to a new combination, without the option.
    """

    def __init__(self, study: Study) -> None:
        self.values = study.list_values()
        self.varied = {
            name
            for name, values in self.values.items()
            if len(values) > 1
            or any(name not in case.options | study.parameters for case in study.cases)
        }
        self.entries: dict[frozenset[Setting], Entry] = {
            frozenset(combination): Entry(combination, case, place)
            for place, (combination, case) in enumerate(study.combinations().items())
        }

    def __getitem__(self, combination: Combination) -> Entry:
        return self.entries[frozenset(combination)]

    def list_combinations(self) -> list[Combination]:
        """Returns the combinations to run, in the study's order."""
        kept = (entry for entry in self.entries.values() if entry.inapplicable is None)
        return [entry.combination for entry in sorted(kept, key=lambda entry: entry.place)]

    def leave_out(self, combination: Combination, option: str) -> Combination | None:
        """Notes that an option does not apply. Returns the new combination, if one is needed."""
        entry = self[combination]
        entry.inapplicable = option
        names = entry.left_out | {option}
        alike = self.list_alike(combination, names)
        for other in alike:
            if other.inapplicable is None:
                other.left_out |= names
        if any(other.inapplicable is None for other in alike):
            return None
        first = min(alike, key=lambda other: other.place)
        rest = without(first.combination, names)
        self.entries[frozenset(rest)] = Entry(rest, first.case, first.place, names)
        return rest

    def list_alike(self, combination: Combination, names: Collection[str]) -> list[Entry]:
        """The entries that differ from a combination in these options at most."""
        rest = frozenset(without(combination, names))
        choices = ([None, *((name, value) for value in self.values[name])] for name in names)
        keys = (rest.union(filter(None, chosen)) for chosen in product(*choices))
        return [self.entries[key] for key in keys if key in self.entries]

    def describe(self, combination: Combination) -> str:
        """Names a combination by the options that tell it from the others."""
        entry = self[combination]
        words = [f"{n}={v}" for n, v in without(combination, entry.left_out) if n in self.varied]
        return " ".join([f"case={entry.case.name}", *words] if entry.case.name else words)


def without(combination: Combination, names: Collection[str]) -> Combination:
    return tuple(setting for setting in combination if setting[0] not in names)
