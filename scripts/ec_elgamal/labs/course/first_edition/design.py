# SPDX-License-Identifier: GPL-2.0-only
"""Lab 6."""

from ...lot import Lot
from ...questions import Question, same_seconds, same_whole, same_word
from ..design import choose_design
from ..design import make_handout as make_handout

QUESTIONS = (
    Question("fitting", same_whole),
    Question("feasible", same_whole),
    Question("curve", same_word),
    Question("algorithm", same_word),
    Question("scheme", same_word),
    Question("time", same_seconds),
    Question("elgamal-time", same_seconds),
)


def solve(lot: Lot) -> dict[str, object]:
    choice = choose_design(lot)
    return {
        "fitting": len(choice.fitting),
        "feasible": len(choice.feasible),
        "curve": choice.best.curve,
        "algorithm": choice.best.algorithm,
        "scheme": choice.best.scheme,
        "time": choice.best.seconds,
        "elgamal-time": choice.list_times("elgamal")[0],
    }
