# SPDX-License-Identifier: GPL-2.0-only
"""Lab 1, on toy23."""

from math import gcd

from ...lot import Lot
from ...module import explain, run_program
from ...questions import Question, same_integers, same_whole
from ..group_law import count_work
from ..handout import Handout

ORDER = 28
QUESTIONS = (
    Question("sum", same_integers),
    Question("double", same_integers),
    Question("product", same_integers),
    Question("logarithm", same_whole),
    Question("order", same_whole),
    Question("naf-digits", same_integers),
    Question("binary-adds", same_whole),
    Question("wnaf-adds", same_whole),
    Question("m-ary-adds", same_whole),
)


def multiply(k: int, point: str) -> str:
    return run_program("calc", curve="toy23", k=k, point=point).strip()


def as_pair(point: str) -> str:
    _, x, y = bytes.fromhex(point)
    return f"({x}, {y})"


def choose_logarithm(lot: Lot) -> int:
    """Returns the logarithm of Q, which is neither O nor +-P, so that P + Q has a chord."""
    return lot.number("logarithm", 2, ORDER - 2)


def make_handout(lot: Lot) -> Handout:
    p = multiply(lot.choice("p", [i for i in range(2, ORDER) if gcd(i, ORDER) == 1]), "G")
    return Handout(
        {
            "P": p,
            "Q": multiply(choose_logarithm(lot), p),
            "K": lot.choice("k", (11, 13, 15, 19, 21, 22, 23, 25, 26, 27)),
            "BIG": lot.bits("big", 16),
        }
    )


def solve(lot: Lot) -> dict[str, object]:
    inputs = make_handout(lot).inputs
    p, q, big = str(inputs["P"]), str(inputs["Q"]), inputs["BIG"]
    total = run_program("calc", curve="toy23", algorithm="shamir", k=1, point=p, l=1, point2=q)

    naf = explain(curve="secp256k1", algorithm="naf", k=big).digits["radix 2"]
    return {
        "sum": as_pair(total),
        "double": as_pair(multiply(2, p)),
        "product": as_pair(multiply(int(str(inputs["K"])), p)),
        "logarithm": choose_logarithm(lot),
        "order": next(i for i in range(1, ORDER + 1) if ORDER % i == 0 and multiply(i, q) == "00"),
        "naf-digits": " ".join(map(str, naf)),
        "binary-adds": count_work(big, "double-and-add")[0],
        "wnaf-adds": count_work(big, "wnaf", 3)[0],
        "m-ary-adds": count_work(big, "m-ary")[0],
    }
