# SPDX-License-Identifier: GPL-2.0-only
"""What a student is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Handout:
    inputs: Mapping[str, object]
    """Shell variables, which the lab's commands use."""
    files: Mapping[str, bytes] = field(default_factory=dict)
