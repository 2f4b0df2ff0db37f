# SPDX-License-Identifier: GPL-2.0-only
"""Lab 5."""

from ..lot import Lot
from ..module import explain
from ..questions import Question, same_whole
from ..tools.trace import draw_traces, format_traces, record
from .handout import Handout

TITLE = "side channels"
QUESTIONS = (
    Question("binary-secret", same_whole),
    Question("naf-candidates", same_whole),
    Question("naf-secret", same_whole),
    Question("ladder-length", same_whole),
    Question("m-ary-adds", same_whole),
    Question("hardened-adds", same_whole),
)


def choose_secrets(lot: Lot) -> dict[str, int]:
    """By algorithm. The NAF has five non-zero digits at most, so that its signs can be tried."""
    naf = 1
    for i in range(lot.number("naf-weight", 3, 4)):
        naf = (naf << lot.number(f"naf-gap{i}", 2, 6)) + lot.choice(f"naf-sign{i}", (1, -1))
    return {
        "double-and-add": lot.bits("binary", 24),
        "naf": naf,
        "montgomery-ladder": lot.bits("ladder", lot.number("ladder-length", 12, 24)),
    }


def choose_k(lot: Lot) -> int:
    return lot.bits("k", lot.number("length", 24, 40))


def make_handout(lot: Lot) -> Handout:
    secrets = choose_secrets(lot)
    traces = {f"{name}, k secret": record(name, k) for name, k in secrets.items()}
    inputs = {
        "K": choose_k(lot),
        "BINARY_PUBLIC": explain(algorithm="wnaf", k=secrets["double-and-add"]).result,
        "NAF_PUBLIC": explain(algorithm="wnaf", k=secrets["naf"]).result,
    }
    files = {"traces.txt": format_traces(traces).encode(), "traces.png": draw_traces(traces, "png")}
    return Handout(inputs, files)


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
