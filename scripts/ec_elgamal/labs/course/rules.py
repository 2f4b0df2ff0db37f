# SPDX-License-Identifier: GPL-2.0-only
"""Lab 4."""

from ..lot import Lot
from ..module import capture_prefix, run_program
from ..questions import Question, same_whole, same_word
from .handout import Handout

TITLE = "why the rules exist"
ATTACKS = {
    "elgamal-flip": ("elgamal", "false", "flip"),
    "elgamal-rewrite": ("elgamal", "false", "rewrite"),
    "hybrid-rewrite": ("hybrid", "false", "rewrite"),
    "hybrid-forge": ("hybrid", "false", "forge"),
    "signed-forge": ("hybrid", "true", "forge"),
}
"""For each question on the relay: --scheme, --sign and --attack."""
QUESTIONS = (
    *(Question(name, same_word) for name in ATTACKS),
    Question("reused", same_whole),
    Question("password", same_word),
)
MESSAGES = 12


def choose_inputs(lot: Lot) -> dict[str, object]:
    """An order and the known message each fill one block of secp256k1, which is 30 bytes."""

    def order(label: str) -> str:
        amount = lot.number(f"{label}-amount", 1000, 9999)
        return f"PAY {amount} EUR TO ACCOUNT {lot.number(f'{label}-account', 100000, 999999)}"

    return {
        "ORDER": f"{order('order')} PIN {lot.number('pin', 1000, 9999)}",
        "FORGERY": order("forgery"),
        "RUN": lot.rng_run("run"),
        "KNOWN": f"HELLO FROM SENSOR NUMBER {lot.number('sensor', 10000, 99999)}",
    }


def choose_password(lot: Lot, message: int) -> str:
    return lot.letters(f"password{message}-", 8)


def choose_reused(lot: Lot) -> int:
    return lot.number("reused", 1, MESSAGES - 1)


def make_handout(lot: Lot) -> Handout:
    inputs = choose_inputs(lot)
    texts = [f"THE NEXT PASSWORD IS: {choose_password(lot, i)}" for i in range(1, MESSAGES)]
    with capture_prefix() as prefix:
        pcap = prefix.with_suffix(".pcap")
        run_program(
            "lab-reuse",
            texts=",".join([str(inputs["KNOWN"]), *texts]),
            reuseK=choose_reused(lot),
            RngRun=lot.rng_run("overheard-run"),
            capture=pcap,
        )
        return Handout(inputs, {"overheard.pcap": pcap.read_bytes()})


def solve(lot: Lot) -> dict[str, object]:
    inputs = choose_inputs(lot)
    message = {"text": inputs["ORDER"], "forgery": inputs["FORGERY"], "RngRun": inputs["RUN"]}

    def find_outcome(scheme: str, sign: str, attack: str) -> str:
        report = run_program("lab-tamper", scheme=scheme, sign=sign, attack=attack, **message)
        return report.split()[-1]

    return {
        **{name: find_outcome(*settings) for name, settings in ATTACKS.items()},
        "reused": choose_reused(lot),
        "password": choose_password(lot, choose_reused(lot)),
    }
