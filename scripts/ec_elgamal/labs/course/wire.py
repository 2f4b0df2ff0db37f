# SPDX-License-Identifier: GPL-2.0-only
"""Lab 3."""

import struct

from ...programs import Row
from ..lot import Lot
from ..module import capture_prefix, simulate
from ..questions import Question, same_whole, same_word
from .handout import Handout

TITLE = "on the wire"
QUESTIONS = (
    Question("none-bytes", same_whole),
    Question("elgamal-bytes", same_whole),
    Question("hybrid-bytes", same_whole),
    Question("signed-bytes", same_whole),
    Question("datagrams", same_whole),
    Question("mystery-scheme", same_word),
    Question("mystery-messages", same_whole),
    Question("mystery-plaintext", same_whole),
    Question("mystery-overhead", same_whole),
)
CURVES = ("secp192r1", "secp224r1", "secp256k1", "secp384r1", "secp521r1")
PCAP_HEADER_BYTES = 24
PCAP_RECORD = struct.Struct("<IIII")
"""Seconds, microseconds, bytes kept and bytes sent. ns-3 writes little-endian on every host."""


def capture(**options: object) -> tuple[Row, bytes]:
    """Gives a run's row, and what passed the sender's device."""
    with capture_prefix() as prefix:
        row = simulate(pcap=prefix, **options)
        return row, prefix.with_name(f"{prefix.name}-0-1.pcap").read_bytes()


def list_frame_sizes(pcap: bytes) -> list[int]:
    sizes = []
    place = PCAP_HEADER_BYTES
    while place < len(pcap):
        _, _, kept, sent = PCAP_RECORD.unpack_from(pcap, place)
        sizes.append(sent)
        place += PCAP_RECORD.size + kept
    return sizes


def choose_mystery(lot: Lot) -> dict[str, object]:
    return {
        "scheme": lot.choice("mystery-scheme", ("elgamal", "hybrid")),
        "curve": lot.choice("mystery-curve", CURVES),
        "compress": lot.choice("mystery-compress", ("true", "false")),
        "sign": lot.choice("mystery-sign", ("true", "false")),
        "messages": lot.number("mystery-messages", 4, 9),
        "messageSize": ",".join(str(lot.number(f"mystery-size{i}", 20, 400)) for i in range(3)),
        "RngRun": lot.rng_run("mystery-run"),
    }


def choose_inputs(lot: Lot) -> dict[str, object]:
    return {
        "CURVE": lot.choice("curve", CURVES),
        "SIZE": lot.number("size", 70, 400),
        "LARGE": lot.number("large", 3000, 9000),
    }


def make_handout(lot: Lot) -> Handout:
    return Handout(choose_inputs(lot), {"mystery.pcap": capture(**choose_mystery(lot))[1]})


def solve(lot: Lot) -> dict[str, object]:
    inputs = choose_inputs(lot)
    one = {"curve": inputs["CURVE"], "messages": 1, "transport": "udp"}

    def count_bytes(**options: object) -> str:
        return simulate(messageSize=inputs["SIZE"], **one, **options)["ciphertext_bytes"]

    mystery = choose_mystery(lot)
    row, pcap = capture(**mystery)
    return {
        "none-bytes": count_bytes(scheme="none"),
        "elgamal-bytes": count_bytes(scheme="elgamal"),
        "hybrid-bytes": count_bytes(scheme="hybrid"),
        "signed-bytes": count_bytes(scheme="elgamal", compress="false", sign="true"),
        "datagrams": len(list_frame_sizes(capture(messageSize=inputs["LARGE"], **one)[1])),
        "mystery-scheme": mystery["scheme"],
        "mystery-messages": row["messages_sent"],
        "mystery-plaintext": row["plaintext_bytes"],
        "mystery-overhead": sum(list_frame_sizes(pcap)) - int(row["ciphertext_bytes"]),
    }
