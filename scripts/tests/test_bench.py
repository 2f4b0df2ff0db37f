# SPDX-License-Identifier: GPL-2.0-only
"""ec-elgamal-bench: its counts and sizes. Its times are never tested."""

import pytest
from support import assert_refused, output, read_csv, run


def bench(*options):
    return read_csv(output("bench", "--repeats=1", *options))


def test_lists_give_a_row_for_each_pair():
    rows = bench("--curve=P-256,K-163", "--algorithm=naf,jsf5,openssl", "--count=3")
    assert [(row["curve"], row["algorithm"]) for row in rows] == [
        (curve, name) for curve in ("secp256r1", "sect163k1") for name in ("naf", "jsf5", "openssl")
    ]
    assert rows[2]["field_muls"] == ""


def test_counts_for_a_given_scalar():
    (row,) = bench("--algorithm=double-and-add", "--coordinates=affine", "--k=11", "--count=5")
    assert (row["point_doubles"], row["point_adds"], row["field_invs"]) == ("15", "10", "25")


def test_a_variable_base_pays_for_a_table_each_time():
    (row,) = bench("--algorithm=wnaf", "--k=1", "--count=5", "--base=variable")
    assert (row["point_doubles"], row["point_adds"]) == ("5", "35")


def test_peak_memory_holds_the_table_and_the_results():
    small, large = bench("--algorithm=naf,m-ary", "--count=1000")
    assert int(large["table_bytes"]) == 33 * 216 * 64
    assert int(small["peak_bytes"]) > 1000 * 64
    assert 0 <= int(large["peak_bytes"]) - int(small["peak_bytes"]) - 33 * 216 * 64 < 200_000


def test_recodings():
    rows = bench("--suite=recodings", "--k=183", "--l=0", "--count=2", "--window=3")
    weights = {row["recoding"]: row["weights"] for row in rows}
    assert (weights["binary"], weights["wnaf"], weights["jsf"]) == ("6x2", "3x2", "4x2")


def test_formulas():
    rows = bench("--suite=formulas", "--count=2")
    costs = {
        row["formula"]: (row["field_invs"], row["field_muls"], row["field_sqrs"])
        for row in rows
        if row["operation"] == "2P+Q"
    }
    assert costs == {
        "projective": ("0", "13", "5"),
        "classical": ("2", "4", "3"),
        "ciet": ("1", "9", "2"),
        "eisentraeger": ("2", "3", "2"),
    }


def test_inversions():
    assert [row["method"] for row in bench("--suite=inversions", "--count=2")] == ["gmp", "safegcd"]


@pytest.mark.parametrize(
    ("options", "allowed"),
    [
        ("--curve=secp256k1,secp384r1 --algorithm=naf,glv", "secp192k1, secp256k1"),
        ("--curve=sect163k1 --coordinates=affine-composite", "prime curves"),
        ("--count=0", "1 to"),
        ("--base=moving", "fixed, variable"),
    ],
)
def test_bad_input_is_refused_before_any_work(options, allowed):
    assert_refused(run("bench", *options.split()), options.split()[-1], allowed)
