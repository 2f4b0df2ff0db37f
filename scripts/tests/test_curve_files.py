# SPDX-License-Identifier: GPL-2.0-only
"""Curves of one's own, from a text file or from OpenSSL's PEM parameters."""

import pytest
from support import ROOT, assert_refused, execute, output, run, simulate

TOY = {"p": 23, "a": 1, "b": 1, "gx": 0, "gy": 1, "n": 28}
# As SEC 2 prints it.
SECP192K1 = """P = FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF
    FFFFFFFE FFFFEE37
A = 00000000 00000000
B = 00:03
Gx = DB4FF10E C057E9AE 26B07D02 80B7F434 1DA5D1B1 EAE06C7D
Gy = 0x9b2f2f6d9c5628a7844163d015be86344082aa88d95e2f9d
N = FFFFFFFF FFFFFFFF FFFFFFFE 26F2FC17 0F69466A 74DEFD8D
"""


def write(tmp_path, content):
    path = tmp_path / "my curve.txt"
    if isinstance(content, dict):
        content = "".join(f"{key} = {value}\n" for key, value in content.items() if value != "")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return f"--curve={path}"


def product(curve, *options):
    return output("calc", curve, "--k=123456789", *options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_hex_from_a_standard_as_windows_saves_it(tmp_path, encoding):
    curve = write(tmp_path, ("\r\n" + SECP192K1.replace("\n", " \r\n\r\n")).encode(encoding))
    assert product(curve, "--algorithm=glv") == product("--curve=secp192k1", "--algorithm=openssl")


def test_a_file_works_in_the_simulation(tmp_path):
    row = simulate(write(tmp_path, "name = mine\n" + SECP192K1), "--messages=2")
    assert (row["curve"], row["messages_verified"]) == ("mine", "2")


def test_a_tiny_curve_works_in_calc_only():
    curve = f"--curve={ROOT / 'examples' / 'curves' / 'j0-toy.curve'}"
    assert output("calc", curve, "--k=2", "--algorithm=isd") == "040707\n"  # slope 22, by hand
    assert_refused(run("five-nodes", curve), "too small")


@pytest.mark.parametrize("name", ["secp384r1", "brainpoolP160r1", "secp112r2", "SM2"])
@pytest.mark.parametrize(
    "form", ["", "-param_enc explicit -text", "-param_enc explicit -conv_form compressed"]
)
def test_pem_parameters(tmp_path, name, form):
    pem = execute("openssl", "ecparam", "-name", name, *form.split()).stdout
    assert product(write(tmp_path, pem.replace("\n", "\r\n"))) == product(f"--curve={name}")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"p": 25}, "not a prime"),
        ({"p": 2**1025}, "1024 bits"),
        ({"a": -3, "b": 2}, "singular"),
        ({"a": 24}, "below p"),
        ({"gy": 2}, "not on the curve"),
        ({"n": 14}, "not the generator's order"),
        ({"n": 56}, "a multiple"),
        ({"n": 0}, "not the generator's order"),
        ({"h": 2}, "it is 1"),
        ({"gy": ""}, "gy is missing"),
        ({"n": "2 8"}, "line 6: n = 2 8"),
        ({"q": 1}, "line 7: unknown key q"),
        ({"format": 2}, "formats up to 1"),
        ({"name": "P-256"}, "a different curve"),
    ],
)
def test_a_bad_curve_is_refused_with_the_reason(tmp_path, change, reason):
    assert_refused(run("calc", write(tmp_path, TOY | change), "--k=1"), "my curve.txt", reason)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("p = 23\np = 29\n", "line 2: p is given twice"),
        ("hello", "line 1: expected key = value"),
        ("-----BEGIN EC PARAMETERS-----\nAAAA\n-----END EC PARAMETERS-----\n", "EC PARAMETERS"),
        ("#" * 70000, "limit"),
    ],
    ids=["twice", "prose", "pem", "large"],
)
def test_a_bad_file_is_refused(tmp_path, content, reason):
    assert_refused(run("calc", write(tmp_path, content), "--k=1"), reason)
