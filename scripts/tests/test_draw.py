# SPDX-License-Identifier: GPL-2.0-only
"""The figure of a chord or tangent."""

import pytest
from support import assert_refused, tool

from ec_elgamal.draw.addition import ask_calculator
from ec_elgamal.draw.panels import draw_addition

pytestmark = pytest.mark.tool


def labels(axes):
    return {text.get_text(): text.xy for text in axes.texts if text.get_text()}


@pytest.mark.parametrize(
    ("p", "a", "b", "points", "marked"),
    [
        (23, 1, 1, ["3,10", "9,7"], {"P": (3, 10), "Q": (9, 7), "R": (17, 3), "P + Q": (17, 20)}),
        (17, 2, 2, ["5,1"], {"P": (5, 1), "R": (6, 14), "2P": (6, 3)}),
        (257, 0, -4, ["2,2"], {"P": (2, 2), "R": (5, 11), "2P": (5, 246)}),
    ],
)
def test_both_panels_show_three_points_of_the_curve_on_the_line(p, a, b, points, marked):
    reals, field = draw_addition(*ask_calculator(f"p={p} a={a} b={b}", points)).axes
    assert labels(field) == marked
    segments = [line.get_xydata() for line in field.lines if line.get_alpha()]
    for x, y in (marked[name] for name in "PQR" if name in marked):
        heights = [y0 + (y1 - y0) * (x - x0) / (x1 - x0) for (x0, y0), (x1, y1) in segments]
        assert pytest.approx(y) in heights
    real = labels(reals)
    assert real.keys() == marked.keys()
    for x, y in real.values():
        assert y * y == pytest.approx(x**3 + a * x + b)
    (x1, y1), (x3, y3) = real["P"], real["R"]
    slope = (y3 - y1) / (x3 - x1)
    if "Q" in real:
        assert real["Q"][1] == pytest.approx(y1 + slope * (real["Q"][0] - x1))
    else:
        assert slope == pytest.approx((3 * x1 * x1 + a) / (2 * y1))


@pytest.mark.parametrize(
    ("points", "names"),
    [
        ([], set()),
        (["O"], set()),
        (["4,0"], {"P"}),
        (["0,1", "0,22"], {"P", "Q"}),
        (["0,1", "O"], {"P = P + Q", "R"}),
    ],
)
def test_the_cases_without_a_slope(points, names):
    for axes in draw_addition(*ask_calculator("toy23", points)).axes:
        assert set(labels(axes)) == names


def test_the_command(tmp_path):
    assert tool("draw", "G", "--out=a.svg", cwd=tmp_path).returncode == 0
    assert "For P = (0, 1), 2P = (6, 19)." in (tmp_path / "a.svg").read_text()
    assert_refused(tool("draw", "--curve=P-256", "--out=b.png", cwd=tmp_path), "too large")
    assert_refused(tool("draw", "1,1", "--out=b.png", cwd=tmp_path), "not on the curve")
