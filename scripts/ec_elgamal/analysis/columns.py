# SPDX-License-Identifier: GPL-2.0-only
"""What the programs' columns mean."""

import re

SETTINGS = {
    "curve": "Curve",
    "algorithm": "Algorithm",
    "dec_algorithm": "Decryption algorithm",
    "coordinates": "Coordinates",
    "window": "Window",
    "reduce": "Scalar reduction",
    "scheme": "Scheme",
    "compress": "Compressed points",
    "sign": "Signatures",
    "verify_algorithm": "Verification algorithm",
    "key_dir": "Key folder",
    "table_budget": "Table budget",
    "battery_j": "Battery (J)",
    "cpu": "Processor",
    "receiver_cpu": "Receivers' processor",
    "device": "Device",
    "topology": "Topology",
    "nodes": "Nodes",
    "flows": "Flows",
    "data_rate_bps": "Data rate (bit/s)",
    "delay_s": "Link delay (s)",
    "error_rate": "Share of packets lost",
    "transport": "Transport",
    "ip": "IP version",
    "messages": "Messages in a flow",
    "message_size": "Message size (bytes)",
    "interval_s": "Interval (s)",
    "payload_file": "Payload file",
    "rng_seed": "RngSeed",
    "overrides": "ns-3 attributes",
    "count": "Multiplications, Q",
    "base": "Base point",
    "recoding": "Recoding",
    "operation": "Operation",
    "formula": "Formula",
    "method": "Method",
    "threads": "Threads",
    "module_version": "Module version",
    "ns3_version": "ns-3 version",
}
MEASURES = {
    "enc_time_s": "Encryption time (s)",
    "com_time_s": "Communication time (s)",
    "sim_time_s": "Simulation time (s)",
    "precompute_time_s": "Time for tables (s)",
    "dec_time_s": "Decryption time (s)",
    "host_enc_time_s": "Encryption time on the host (s)",
    "host_dec_time_s": "Decryption time on the host (s)",
    "host_wall_time_s": "Wall time on the host (s)",
    "latency_mean_s": "Mean latency (s)",
    "latency_p95_s": "95th percentile of latency (s)",
    "energy_j": "Energy (J)",
    "table_bytes": "Tables (bytes)",
    "peak_bytes": "Peak memory (bytes)",
    "plaintext_bytes": "Plaintext (bytes)",
    "ciphertext_bytes": "Ciphertext (bytes)",
    "cipher_bytes": "Bytes through AES",
    "hash_bytes": "Bytes hashed",
    "us_per_mult": "Time for one multiplication (µs)",
    "precompute_us": "Time for tables (µs)",
}
OTHER_MEASURES = re.compile(
    r"(messages|packets)_(sent|verified|lost|rejected|altered|encrypted)|point_(adds|doubles)"
    r"|field_(muls|sqrs|adds|invs|sqrts|legendres)|(created|encrypted|received|decrypted)_s"
)
NAMES = ("curve", "algorithm", "dec_algorithm", "coordinates", "scheme", "topology", "transport")
"""Settings whose values ignore letter case."""
TEXTS = ("message_size", "flows", "overrides", "module_version", "ns3_version")
"""Settings that can look like a fraction without being one, as 100,300 and 3.40 do."""
NUMBERS = ("window", "nodes", "data_rate_bps", "delay_s", "error_rate", "messages", "interval_s")
"""Settings that are always numbers."""
FLAGS = ("fits_ram", "extrapolated")


def is_known_measure(column: str) -> bool:
    return column in MEASURES or bool(OTHER_MEASURES.fullmatch(column))


def label(column: str) -> str:
    if known := SETTINGS.get(column) or MEASURES.get(column):
        return known
    return column.replace("_", " ").capitalize() if is_known_measure(column) else column


def show(value: object) -> str:
    """A setting's value as text."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
