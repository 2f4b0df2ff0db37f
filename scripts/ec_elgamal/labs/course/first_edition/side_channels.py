# SPDX-License-Identifier: GPL-2.0-only
"""Lab 5."""

from ...lot import Lot
from ...questions import Question, same_whole
from ...tools.trace import record
from ..side_channels import choose_k, choose_secrets
from ..side_channels import make_handout as make_handout

QUESTIONS = (
    Question("binary-secret", same_whole),
    Question("naf-candidates", same_whole),
    Question("naf-secret", same_whole),
    Question("ladder-length", same_whole),
    Question("m-ary-adds", same_whole),
    Question("hardened-adds", same_whole),
)


def solve(lot: Lot) -> dict[str, object]:
    secrets = choose_secrets(lot)
    return {
        "binary-secret": secrets["double-and-add"],
        "naf-candidates": 2 ** record("naf", secrets["naf"]).count("A"),
        "naf-secret": secrets["naf"],
        "ladder-length": record("montgomery-ladder", secrets["montgomery-ladder"]).count("D"),
        "m-ary-adds": record("m-ary", choose_k(lot)).count("A"),
        "hardened-adds": record("m-ary-hardened", choose_k(lot)).count("A"),
    }
