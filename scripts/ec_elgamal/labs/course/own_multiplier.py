# SPDX-License-Identifier: GPL-2.0-only
"""Lab 2. The student writes a window NAF, so the built-in one gives the key."""

from functools import partial
from itertools import count

from ..lot import Lot
from ..module import Explanation, explain, simulate
from ..questions import Question, same_seconds, same_whole
from .handout import Handout

TITLE = "write a multiplier"
QUESTIONS = (
    Question("skeleton-adds", same_whole),
    Question("skeleton-time", same_seconds),
    Question("my-adds", same_whole),
    Question("my-doubles", same_whole),
    Question("first-failure", same_whole),
    # Right programs differ a little in how they group their steps.
    Question("my-time", partial(same_seconds, tolerance=0.05)),
    Question("my-table-bytes", same_whole),
)


def make_handout(lot: Lot) -> Handout:
    return Handout(
        {
            "WIDTH": lot.number("width", 3, 6),
            "K": lot.bits("k", lot.number("length", 36, 48)),
            "CURVE": lot.choice("curve", ("secp192r1", "secp224r1", "secp256r1", "secp384r1")),
            "MESSAGES": lot.number("messages", 4, 12),
            "RUN": lot.rng_run("run"),
        }
    )


def solve(lot: Lot) -> dict[str, object]:
    inputs = make_handout(lot).inputs

    def explain_wnaf(k: object) -> Explanation:
        return explain(curve=inputs["CURVE"], algorithm="wnaf", window=inputs["WIDTH"], k=k)

    network = {"curve": inputs["CURVE"], "messages": inputs["MESSAGES"], "RngRun": inputs["RUN"]}
    binary = explain(curve=inputs["CURVE"], algorithm="double-and-add", k=inputs["K"])
    counts = explain_wnaf(inputs["K"]).counts
    row = simulate(algorithm="wnaf", window=inputs["WIDTH"], **network)
    return {
        "skeleton-adds": binary.counts["point additions"],
        "skeleton-time": simulate(algorithm="double-and-add", **network)["enc_time_s"],
        "my-adds": counts["point additions"],
        "my-doubles": counts["point doublings"],
        # Adding in place of subtracting goes wrong at the first scalar with a negative digit.
        "first-failure": next(k for k in count(1, 2) if min(explain_wnaf(k).digits["radix 2"]) < 0),
        "my-time": row["enc_time_s"],
        "my-table-bytes": row["table_bytes"],
    }
