# SPDX-License-Identifier: GPL-2.0-only
"""The questions of edition 1, whose sheets are with students. doc/labs/edition-1.md lists them."""

from ..handout import Lab
from . import design, group_law, own_multiplier, rules, side_channels, wire

LABS: dict[int, Lab] = dict(
    enumerate((group_law, own_multiplier, wire, rules, side_channels, design), 1)
)
