# SPDX-License-Identifier: GPL-2.0-only
"""What a student is given, and what each lab provides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ..lot import Lot
from ..questions import Question


@dataclass(frozen=True)
class Handout:
    inputs: Mapping[str, object]
    """Shell variables, which the lab's commands use."""
    files: Mapping[str, bytes] = field(default_factory=dict)


class Lab(Protocol):
    @property
    def QUESTIONS(self) -> Sequence[Question]: ...

    def make_handout(self, lot: Lot) -> Handout: ...

    def solve(self, lot: Lot) -> Mapping[str, object]:
        """Runs the module, for the answer to each question."""
