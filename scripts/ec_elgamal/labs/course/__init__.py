# SPDX-License-Identifier: GPL-2.0-only
"""The six labs. doc/labs has their text, which explains each input and each question."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from ..lot import Lot
from ..questions import Question
from . import design, group_law, own_multiplier, rules, side_channels, wire
from .handout import Handout


class Lab(Protocol):
    @property
    def TITLE(self) -> str: ...

    @property
    def QUESTIONS(self) -> Sequence[Question]: ...

    def make_handout(self, lot: Lot) -> Handout: ...

    def solve(self, lot: Lot) -> Mapping[str, object]:
        """Runs the module, for the answer to each question."""


LABS: dict[int, Lab] = {
    1: group_law,
    2: own_multiplier,
    3: wire,
    4: rules,
    5: side_channels,
    6: design,
}
