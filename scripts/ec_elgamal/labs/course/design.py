# SPDX-License-Identifier: GPL-2.0-only
"""Lab 6."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product

from ...sweep import count_cores
from ..lot import Lot
from ..module import simulate
from ..questions import Question, same_seconds, same_whole, same_word
from .handout import Handout

TITLE = "a design study"
QUESTIONS = (
    Question("fitting", same_whole),
    Question("feasible", same_whole),
    Question("curve", same_word),
    Question("algorithm", same_word),
    Question("scheme", same_word),
    Question("time", same_seconds),
    Question("elgamal-time", same_seconds),
)
CURVES = ("secp192r1", "secp256r1", "secp384r1")
"""The weakest first."""
ALGORITHMS = ("double-and-add", "wnaf", "fixed-base-comb", "m-ary", "m-ary-binary")
SCHEMES = ("elgamal", "hybrid")
RUNS = 1


@dataclass(frozen=True)
class Design:
    curve: str
    algorithm: str
    scheme: str
    seconds: float
    table_bytes: int


def choose_setting(lot: Lot) -> dict[str, object]:
    """What the designer cannot change, as options of five-nodes."""
    return {
        "cpu": lot.choice("device", ("cortex-m0", "cortex-m4", "esp32")),
        "receiverCpu": "raspberry-pi",
        "dataRate": lot.choice("rate", ("50kbps", "100kbps", "250kbps", "1Mbps")),
        "transport": "udp",
        "messages": lot.number("messages", 6, 24),
        "messageSize": lot.number("size", 40, 120),
    }


def choose_ram(lot: Lot) -> int:
    return 1024 * lot.choice("ram", (2, 3, 4, 8, 16, 24))


def run_study(lot: Lot) -> list[Design]:
    def measure(choices: tuple[str, str, str]) -> Design:
        curve, algorithm, scheme = choices
        row = simulate(curve=curve, algorithm=algorithm, scheme=scheme, **choose_setting(lot))
        return Design(*choices, float(row["sim_time_s"]), int(row["table_bytes"]))

    with ThreadPoolExecutor(count_cores()) as pool:
        return list(pool.map(measure, product(CURVES, ALGORITHMS, SCHEMES)))


def choose_deadline(lot: Lot, designs: list[Design]) -> float:
    """It lets the fastest design on one curve through, and is never a close call for any."""
    curve = lot.choice("curve", CURVES)
    best = min(d.seconds for d in designs if d.curve == curve and d.table_bytes <= choose_ram(lot))
    deadline = best * lot.number("slack", 110, 150) / 100
    while any(math.isclose(d.seconds, deadline, rel_tol=0.02) for d in designs):
        deadline *= 1.01
    return float(f"{deadline:.3g}")


def format_study(lot: Lot) -> str:
    parameters = {"curve": CURVES, "algorithm": ALGORITHMS, "scheme": SCHEMES}
    lines = (f"{k} = {json.dumps(v)}\n" for k, v in (parameters | choose_setting(lot)).items())
    return f"runs = {RUNS}\n\n[parameters]\n{''.join(lines)}"


def make_handout(lot: Lot) -> Handout:
    inputs = {"RAM": choose_ram(lot), "DEADLINE": choose_deadline(lot, run_study(lot))}
    return Handout(inputs, {"study.toml": format_study(lot).encode()})


def solve(lot: Lot) -> dict[str, object]:
    designs = run_study(lot)
    deadline = choose_deadline(lot, designs)
    fitting = [design for design in designs if design.table_bytes <= choose_ram(lot)]
    feasible = [design for design in fitting if design.seconds <= deadline]
    best = min(feasible, key=lambda design: (-CURVES.index(design.curve), design.seconds))
    return {
        "fitting": len(fitting),
        "feasible": len(feasible),
        "curve": best.curve,
        "algorithm": best.algorithm,
        "scheme": best.scheme,
        "time": best.seconds,
        "elgamal-time": min(
            d.seconds for d in fitting if (d.curve, d.scheme) == (best.curve, "elgamal")
        ),
    }
