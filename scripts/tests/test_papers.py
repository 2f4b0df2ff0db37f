# SPDX-License-Identifier: GPL-2.0-only
"""How claims are judged. The experiments themselves are in slow_papers.py."""

import pytest
from support import assert_refused, tool

from ec_elgamal.papers.claims import reaches

pytestmark = pytest.mark.tool


@pytest.mark.parametrize(("printed", "least"), [(0.03, 0.027), (0.59, 0.549), (0.9, 0.89)])
def test_how_far_a_saving_may_fall_short(printed, least):
    assert reaches(printed, least + 1e-4)
    assert not reaches(printed, least - 1e-4)


@pytest.mark.parametrize("word", ["woo", "--out=/dev/null/x"])
def test_bad_input_is_refused_before_the_work(word):
    assert_refused(tool("paper", "wu", word), word.removeprefix("--out="))
