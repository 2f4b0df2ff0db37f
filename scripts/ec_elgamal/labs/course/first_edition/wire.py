# SPDX-License-Identifier: GPL-2.0-only
"""Lab 3."""

from ...lot import Lot
from ...questions import Question, same_whole, same_word
from .. import wire

QUESTIONS = (
    *(Question(name, same_whole) for name in (*wire.SIZES, "datagrams")),
    Question("mystery-scheme", same_word),
    *(Question(name, same_whole) for name in ("mystery-messages", *wire.MYSTERY)),
)
make_handout = wire.make_handout


def solve(lot: Lot) -> dict[str, object]:
    mystery = wire.choose_mystery(lot)
    return {
        **wire.measure_sizes(lot),
        "datagrams": len(wire.send_one(lot, wire.choose_inputs(lot)["LARGE"])[1]),
        "mystery-scheme": mystery["scheme"],
        "mystery-messages": mystery["messages"],
        **wire.measure_mystery(lot),
    }
