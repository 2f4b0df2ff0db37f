# SPDX-License-Identifier: GPL-2.0-only
"""Builds on other ns-3 releases give this build's results.

EC_ELGAMAL_OTHERS lists them, with colons between: ns-3 trees, or folders of programs.
"""

import os
from pathlib import Path

import pytest
from support import BIN, execute, read_csv, udp_payloads

from ec_elgamal.programs import FIVE_NODES, find_in_tree, tree_environment

OTHERS = [Path(name).absolute() for name in os.environ["EC_ELGAMAL_OTHERS"].split(":")]
SAME = ("point_", "field_", "cipher", "hash_", "table_", "enc_", "dec_", "precompute_", "messages")


def observe(program, folder, options):
    """Returns the counts and processor times, and what the first node sent."""
    folder.mkdir()
    fixed = ("--transport=udp", "--messages=3", "--pcap=wire")
    result = execute(program, *fixed, *options.split(), cwd=folder)
    assert result.returncode == 0, result.stderr
    (row,) = read_csv(result.stdout)
    assert row["messages_verified"] == row["messages_sent"]
    payloads = udp_payloads((folder / "wire-0-1.pcap").read_bytes())
    assert len(payloads) >= 3
    return {column: cell for column, cell in row.items() if column.startswith(SAME)}, payloads


@pytest.mark.parametrize("other", OTHERS, ids=str)
@pytest.mark.parametrize(
    "options",
    [
        "--RngRun=1",
        "--RngRun=7 --curve=secp521r1 --algorithm=naf --coordinates=affine --cpu=msp430",
        "--curve=secp384r1 --algorithm=m-ary-hardened --coordinates=batch-affine --compress=false",
        "--curve=sect233k1 --algorithm=tau-naf --topology=star --flows=to-sink",
        "--scheme=hybrid --sign --algorithm=m-ary-signed --cpu=atmega --tableBudget=40000",
    ],
)
def test_same_ciphertext_counts_and_times(other, options, tmp_path, monkeypatch):
    expected = observe(BIN / FIVE_NODES, tmp_path / "here", options)
    program = other / FIVE_NODES
    if not program.exists():
        program = find_in_tree(FIVE_NODES, other)
        for name, value in tree_environment(other).items():
            monkeypatch.setenv(name, value)
    assert observe(program, tmp_path / "there", options) == expected
