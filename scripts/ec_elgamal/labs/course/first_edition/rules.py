# SPDX-License-Identifier: GPL-2.0-only
"""Lab 4."""

from ...lot import Lot
from ...module import run_program
from ...questions import Question, same_whole, same_word
from ..rules import choose_inputs, choose_password, choose_reused
from ..rules import make_handout as make_handout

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
