# SPDX-License-Identifier: GPL-2.0-only
"""The main comparison: its table, CSV and figure."""

import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from support import assert_refused, read_csv, repeatable, simulate, tool

from ec_elgamal.figure import TIMES

pytestmark = pytest.mark.tool


def test_the_comparison(tmp_path):
    result = tool(cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    rows = read_csv((tmp_path / "results" / "comparison.csv").read_text())
    assert len({(row["curve"], row["algorithm"]) for row in rows}) == 27
    assert repeatable(rows[-2]) == repeatable(simulate("--curve=secp521r1"))
    assert "nRF52840" in result.stdout
    assert "810 of 810 messages" in result.stdout
    lines = [line.split() for line in result.stdout.splitlines() if line.startswith("secp")]
    for line, row in zip(lines, rows, strict=True):
        seconds = [float(row[f"{kind}_time_s"]) for kind in ("enc", "com", "sim", "dec")]
        assert [float(cell) for cell in line[2:6]] == pytest.approx(seconds, abs=0.00051)
        assert (line[1], line[-1]) == (row["algorithm"], "no" if line[1] == "m-ary" else "yes")
    pixels = imread(tmp_path / "results" / "comparison.png")[:, :, :3]
    for _, _, colour in TIMES:
        assert (abs(pixels - to_rgb(colour)).max(axis=2) < 0.01).mean() > 0.03


def test_a_run_in_which_nothing_arrives(tmp_path):
    result = tool("compare", f"--out={tmp_path}", "--errorRate=1", "--messages=1", "--cpu=none")
    assert result.returncode == 0, result.stderr
    assert "0 of 27 messages" in result.stdout


@pytest.mark.parametrize("option", ["--dataRate=0", "--curve=sm2", "--out=/dev/null/x"])
def test_bad_input_keeps_earlier_results(tmp_path, option):
    (tmp_path / "comparison.csv").write_text("earlier")
    assert_refused(tool("compare", f"--out={tmp_path}", option), option.partition("=")[2])
    assert (tmp_path / "comparison.csv").read_text() == "earlier"
