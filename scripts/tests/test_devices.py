# SPDX-License-Identifier: GPL-2.0-only
"""Profiles, budgets and batteries from the command line."""

import pytest
from support import ROOT, assert_refused, output, read_csv, run, simulate

SHIPPED = sorted((ROOT / "profiles").glob("*.profile"))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_profile_is_a_file_that_users_could_write(path, tmp_path):
    options = ("--messages=1", "--scheme=hybrid", "--sign")
    by_name = simulate(f"--cpu={path.stem.upper()}", *options, cwd=tmp_path)
    assert by_name["sim_time_s"] == simulate(f"--cpu={path}", *options)["sim_time_s"]
    assert (by_name["energy_j"] != "") == (path.stem == "atmega")


def test_a_calibrated_profile_can_be_used(tmp_path):
    profile = tmp_path / "host.profile"
    profile.write_text(output("bench", "--calibrate", "--repeats=1", "--curve=K-163"))
    for curve in ("secp521r1", "sect163k1"):
        row = simulate(f"--cpu={profile}", f"--curve={curve}", "--scheme=hybrid", "--messages=1")
        assert row["extrapolated"] == "false"
        assert float(row["enc_time_s"]) > 0


def test_emills_timings_are_predicted_within_15_percent():
    rows = read_csv(output("bench", "--suite=validation", "--count=1"))
    errors = {row["operation"]: row for row in rows if row["profile"] == "cortex-m4"}
    for operation, cycles in {"kG": 327e3, "kP": 906e3, "decompression": 48e3}.items():
        assert float(errors[operation]["predicted_cycles"]) == pytest.approx(cycles, rel=0.15)


def test_a_refusal_names_the_smallest_budget_that_works():
    assert_refused(run("five-nodes", "--tableBudget=32767"), "--tableBudget=32767", "32768 bytes")
    assert simulate("--tableBudget=32768")["table_bytes"] == str(2 * 256 * 64)
    assert simulate("--tableBudget=ram")["fits_ram"] == "true"


def test_a_battery_that_runs_out():
    row = simulate("--cpu=atmega", "--algorithm=wnaf", "--battery=3.6")
    assert float(row["enc_time_s"]) == pytest.approx(3.6 / (3 * 0.012))
    assert int(row["messages_lost"]) == 30 - int(row["messages_verified"]) > 0


def test_the_wireless_example():
    assert output("wireless").startswith("24 of 24 messages")
    assert output("wireless", "--battery=0.3").count("stopped") == 5


@pytest.mark.parametrize(
    ("options", "allowed"),
    [
        ("--battery=1", "atmega"),
        ("--battery=-1", "0 to"),
        ("--cpu=host --tableBudget=ram", "number of bytes"),
        ("--tableBudget=4k", "or ram"),
        ("--algorithm=wnaf --window=6 --tableBudget=1000", "2048 bytes"),
        ("--scheme=rsa", "hybrid"),
        ("--verifyAlgorithm=naf", "jsf5"),
        ("--algorithm=jsf5", "double-and-add"),
        ("--scheme=none --curve=toy23 --sign=true", "prime order"),
        ("--messages=2000001", "2000000"),
    ],
)
def test_bad_input_gets_one_line(options, allowed):
    assert_refused(run("five-nodes", *options.split()), options.split()[-1], allowed)
