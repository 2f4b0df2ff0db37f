# SPDX-License-Identifier: GPL-2.0-only
"""The labs' keys against answers worked out here, and the labs' tools."""

import re
from itertools import pairwise, product

import pytest
from lab_support import (
    LABS,
    TOY23,
    add,
    assert_full_marks,
    count_adds,
    decode,
    hand_out,
    lab,
    lab_output,
    multiply,
    radix_four,
    window_naf,
)
from support import assert_refused, output, run

from ec_elgamal.labs.course import LABS as COURSE


@pytest.mark.parametrize("number", COURSE)
def test_each_page_asks_its_labs_questions(number):
    (page,) = LABS.glob(f"{number}-*.md")
    asked = re.findall(r"^\| `(.+?)` \|", page.read_text().split("## Questions")[1], re.M)
    assert asked == [question.name for question in COURSE[number].QUESTIONS]


def test_lab_1_by_hand(tmp_path):
    folder, inputs = hand_out(1, tmp_path)
    p, q = (decode(TOY23, inputs[name]) for name in "PQ")
    big = int(inputs["BIG"])
    answers = {
        "sum": add(TOY23, p, q),
        "double": "{} {}".format(*add(TOY23, p, p)),
        "product": multiply(TOY23, int(inputs["K"]), p),
        "logarithm": next(j for j in range(28) if multiply(TOY23, j, p) == q),
        "order": next(j for j in range(1, 29) if multiply(TOY23, j, q) is None),
        "naf-digits": " ".join(map(str, window_naf(big, 2))),
        "binary-adds": big.bit_count() - 1,
        "wnaf-adds": count_adds(window_naf(big, 3)),
        "m-ary-adds": count_adds(radix_four(big)),
    }
    assert_full_marks(folder, answers)


def test_lab_5_from_its_traces(tmp_path):
    folder, inputs = hand_out(5, tmp_path)
    assert (folder / "traces.png").read_bytes().startswith(b"\x89PNG")
    binary, naf, ladder = (folder / "traces.txt").read_text().split("\n")[1::2]
    secret = int("1" + binary.strip().replace("DA", "1").replace("D", "0"), 2)
    assert output("calc", f"--k={secret}").strip() == inputs["BINARY_PUBLIC"]
    places = naf.strip().replace("DA", "1").replace("D", "0")[::-1]
    terms = [(2**i, -(2**i)) for i, digit in enumerate(places) if digit == "1"]
    candidates = [2 ** len(places) + sum(signs) for signs in product(*terms)]
    keys = output("calc", "--batch", stdin="".join(f"{k} G\n" for k in candidates)).split()
    answers = {
        "binary-secret": hex(secret),
        "naf-candidates": len(set(candidates)),
        "naf-secret": candidates[keys.index(inputs["NAF_PUBLIC"])],
        "ladder-length": ladder.count("A") + 1,
        "m-ary-adds": count_adds(radix_four(int(inputs["K"]))),
        "hardened-adds": trace("m-ary-hardened", 1)[0].count("A"),
    }
    assert_full_marks(folder, answers)


def trace(algorithm, *scalars):
    text = lab_output("trace", f"--algorithm={algorithm}", "--k=" + ",".join(map(str, scalars)))
    return [line.strip() for line in text.splitlines()[1::2]]


def test_only_the_hardened_trace_is_the_same_for_every_scalar():
    scalars = (2**20, 2**21 - 1, 2**255 + 12345)
    assert len(set(trace("double-and-add", *scalars))) == 3
    assert trace("montgomery-ladder", *scalars) == ["DA" * t + "D" for t in (20, 20, 255)]
    (hardened,) = set(trace("m-ary-hardened", 1, *scalars))
    assert hardened.count("A") > 20


def test_every_row_of_digits_is_the_scalar():
    header, *rows = lab_output("digits", "--curve=P-256", "--k=0xbeef", "--window=4").splitlines()
    powers = {found.end(): int(found[0]) for found in re.finditer(r"\d+", header[10:])}
    assert len(rows) == 6
    for row in rows:
        digits = {found.end(): int(found[0]) for found in re.finditer(r"-?\d+", row[10:])}
        assert sum(digits.get(end, 0) << power for end, power in powers.items()) == 0xBEEF


def test_a_walk_is_drawn_through_the_right_points():
    from ec_elgamal.labs.module import explain
    from ec_elgamal.labs.tools.walk import draw_walk

    figure = draw_walk(
        explain(curve="toy23", algorithm="naf", k=23, point="040910"), "040910", "23"
    )
    (axes,) = figure.axes
    notes = [text for text in axes.texts if hasattr(text, "xy")]
    # 23 = 32 - 8 - 1
    visited = [multiply(TOY23, k, (9, 16)) for k in (1, 2, 4, 3, 6, 12, 24, 23)]
    arrows = [(note.xyann, note.xy) for note in notes if note.arrow_patch]
    assert arrows == list(pairwise(visited))
    labels = {note.get_text(): note.xy for note in notes if note.get_text()}
    assert len(labels) == 28
    assert all(labels[f"{k}P"] == multiply(TOY23, k, (9, 16)) for k in range(2, 28))


def test_columns_are_chosen_and_sorted_as_numbers():
    table = "name,note,time_s\nslow,a,10\nfast,b,9.5\n"
    printed = lab_output("columns", "Name,time", "--sort=time_s", stdin=table)
    assert printed.split() == ["name", "time_s", "fast", "9.5", "slow", "10"]


def test_the_skeleton_passes_and_costs_what_double_and_add_does():
    verdict, *table = output("lab-skeleton", "check").splitlines()
    assert verdict.startswith("PASS")
    costs = {line.split()[0]: line.split()[1:] for line in table if line}
    assert costs["mine"][:2] == costs["double-and-add"][:2]
    assert float(costs["mine"][0]) == pytest.approx(127, abs=4)  # half of 256 bits, less the first
    assert_refused(run("lab-skeleton", "check", "secp999"), "secp999")


@pytest.mark.parametrize(
    ("scheme", "sign", "outcomes"),
    [
        ("none", "false", "verified altered altered altered"),
        ("elgamal", "false", "verified rejected altered altered"),
        ("hybrid", "false", "verified rejected rejected altered"),
        *(
            (s, "true", "verified rejected rejected rejected")
            for s in ("none", "elgamal", "hybrid")
        ),
    ],
)
def test_what_each_defence_catches(scheme, sign, outcomes):
    options = (
        f"--scheme={scheme}",
        f"--sign={sign}",
        f"--text={'a' * 30}bb",
        f"--forgery={'c' * 30}",
    )
    attacks = {"none": "a" * 30 + "bb", "flip": "a" * 30 + "bc", "rewrite": "c" * 30 + "bb"}
    for (attack, read), outcome in zip(
        (attacks | {"forge": "c" * 30}).items(), outcomes.split(), strict=True
    ):
        report = output("lab-tamper", *options, f"--attack={attack}")
        assert report.endswith(f"outcome: {outcome}\n")
        assert (f'node 4 read "{read}"' in report) == (outcome != "rejected")


def test_nothing_is_weak_unless_it_is_asked_for():
    assert lab_output("tamper").endswith("outcome: verified\n")
    texts = "--texts=known to all,first secret,second secret"
    assert "secret" not in lab_output("reuse", texts)
    overheard = lab_output("reuse", texts, "--reuseK=2")
    assert 'node 2 reads "second secret"' in overheard
    assert "first secret" not in overheard


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["7", "--student=a"], "7"),
        (["walk", "--k=x", "--out=a.png"], "--k=x"),
        (["walk", "--k=5", "--out=a.txt"], ".png"),
        (["walk", "--k=5", "--algorithm=montgomery-ladder", "--out=a.png"], "single point"),
        (["trace", "--k=5", "--algorithm=openssl"], "openssl"),
        (["trace", "--k=" + ",".join("1" * 13)], "limit is 12"),
        (["build", "missing.cc"], "missing.cc"),
        (["tamper", "--attack=rewrite", "--forgery=short"], "30 bytes"),
        (["tamper", "--text=" + "a" * 301], "300"),
        (["reuse", "--reuseK=2"], "--reuseK=2"),
        (["reuse", "--texts=one"], "--texts"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, word):
    assert_refused(lab(*arguments, cwd=tmp_path), word)
    assert list(tmp_path.iterdir()) == []
