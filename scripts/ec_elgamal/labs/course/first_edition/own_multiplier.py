# SPDX-License-Identifier: GPL-2.0-only
"""Lab 2."""

from functools import partial
from itertools import count

from ....programs import Row
from ...lot import Lot
from ...module import explain
from ...questions import AnyOf, Question, same_seconds, same_whole
from ..own_multiplier import choose_inputs, choose_methods, run_network
from ..own_multiplier import make_handout as make_handout

QUESTIONS = (
    Question("skeleton-adds", same_whole),
    Question("skeleton-time", same_seconds),
    Question("my-adds", same_whole),
    Question("my-doubles", same_whole),
    Question("first-failure", same_whole),
    Question("my-time", partial(same_seconds, tolerance=0.05)),
    Question("my-table-bytes", same_whole),
)
ROOT_SURCHARGE_SECONDS = (2279 * 173 + 95 * 231) * (7 / 8) ** 2 / 64e6
"""Tonelli and Shanks's loop on secp224r1 and cortex-m4: 2279 more squarings and 95 products."""


def list_times(row: Row) -> AnyOf:
    """Accepts the time with or without the cost of Tonelli and Shanks's loop.

    The release that made these handouts did not charge for that loop.
    """
    seconds = float(row["enc_time_s"])
    roots = int(row["field_sqrts"]) if row["curve"] == "secp224r1" else 0
    return AnyOf((row["enc_time_s"], seconds - roots * ROOT_SURCHARGE_SECONDS))


def solve(lot: Lot) -> dict[str, object]:
    k = choose_inputs(lot)["K"]
    skeleton, solution = choose_methods(lot)
    counts = explain(k=k, **solution).counts
    row = run_network(lot, solution)
    # Adding in place of subtracting goes wrong at the first scalar with a negative digit.
    failing = (j for j in count(1, 2) if min(explain(k=j, **solution).digits["radix 2"]) < 0)
    return {
        "skeleton-adds": explain(k=k, **skeleton).counts["point additions"],
        "skeleton-time": list_times(run_network(lot, skeleton)),
        "my-adds": counts["point additions"],
        "my-doubles": counts["point doublings"],
        "first-failure": next(failing),
        "my-time": list_times(row),
        "my-table-bytes": row["table_bytes"],
    }
