# SPDX-License-Identifier: GPL-2.0-only
"""Does labs 2, 3, 4 and 6 from their handouts alone, and expects full marks. Part of .ci/labs."""

import math
import re

import pytest
from lab_support import (
    LABS,
    SECP256K1,
    add,
    assert_full_marks,
    count_adds,
    decode,
    hand_out,
    lab,
    lab_output,
    negate,
    shark,
    window_naf,
)
from support import execute, read_csv, tool

pytestmark = pytest.mark.parametrize("student", ["s1", "s2"])


def build_multiplier(folder, name, edits):
    text = (LABS / "my-multiplier.cc").read_text()
    for old, new in edits.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / f"{name}.cc").write_text(text)
    lab_output("build", folder / f"{name}.cc")
    return folder / name


def test_lab_2(tmp_path, student):
    folder, inputs = hand_out(2, tmp_path / "with space", student)
    width, k = int(inputs["WIDTH"]), int(inputs["K"])
    edits = {
        "OddMultiples(base, 1)": f"OddMultiples(base, {2 ** (width - 2)})",
        "RadixDigits(k, 2)": f"WindowNaf(k, {width})",
    }
    step = "group.DoubleAdd(sum, m_table[0]);"
    right = "group.Double(sum); group.Add(sum, digits[i] > 0 ? ENTRY : -ENTRY);"
    right = right.replace("ENTRY", "m_table[std::abs(digits[i]) / 2]")
    skeleton = build_multiplier(folder, "skeleton", {})
    solution = build_multiplier(folder, "solution", edits | {step: right})
    mistaken = build_multiplier(folder, "mistaken", edits | {step: right.replace(": -", ": ")})
    assert execute(solution, "check").stdout.startswith("PASS")
    failure = execute(mistaken, "check")
    assert failure.returncode == execute(mistaken, "five-nodes").returncode == 1

    network = [f"--curve={inputs['CURVE']}", f"--messages={inputs['MESSAGES']}"]
    network.append(f"--RngRun={inputs['RUN']}")
    (before,), (after,) = (
        read_csv(execute(program, "five-nodes", *network).stdout)
        for program in (skeleton, solution)
    )
    assert after["algorithm"] == "mine"
    answers = {
        "skeleton-adds": k.bit_count() - 1,
        "skeleton-time": f"{float(before['enc_time_s']):.3g}",
        "my-adds": count_adds(window_naf(k, width)),
        "my-doubles": len(window_naf(k, width)) - 1,
        "first-failure": re.search(r"k = (\d+)", failure.stdout)[1],
        "my-time": after["enc_time_s"],
        "my-table-bytes": after["table_bytes"],
    }
    assert_full_marks(folder, answers)

    built = solution.read_bytes()
    (folder / "solution.cc").write_text("int main() { return }")
    assert lab("build", folder / "solution.cc").returncode == 2
    assert solution.read_bytes() == built


def test_lab_3(tmp_path, student):
    folder, inputs = hand_out(3, tmp_path, student)
    field = math.ceil(int(inputs["CURVE"][4:7]) / 8)
    size, large = int(inputs["SIZE"]), int(inputs["LARGE"])
    blocks = math.ceil(size / (field - 2))
    schemes, plaintexts, bodies, frames = shark(
        folder / "mystery.pcap",
        *(f"ecelgamal.{name}" for name in ("scheme", "plaintext_bytes", "body_bytes")),
        "frame.len",
    )
    answers = {
        "none-bytes": 38 + size,
        "elgamal-bytes": 38 + blocks * 2 * (1 + field),
        "hybrid-bytes": 38 + 1 + field + size + 16,
        "signed-bytes": 38 + blocks * 2 * (1 + 2 * field) + 2 * field,
        "datagrams": math.ceil(math.ceil(large / (field - 2)) * 2 * (1 + field) / 1434),
        "mystery-scheme": ["elgamal", "hybrid"][int(schemes[0])],
        "mystery-messages": len(schemes),
        "mystery-plaintext": sum(map(int, plaintexts)),
        "mystery-overhead": sum(map(int, frames)) - sum(38 + int(body) for body in bodies),
    }
    assert_full_marks(folder, answers)


def test_lab_4(tmp_path, student):
    folder, inputs = hand_out(4, tmp_path, student)
    c1, c2 = shark(folder / "overheard.pcap", "ecelgamal.c1", "ecelgamal.c2")
    assert (len(c1), len(set(c1))) == (12, 11)
    victim = c1.index(c1[0], 1)
    curve = SECP256K1
    difference = add(curve, decode(curve, c2[victim]), negate(curve, decode(curve, c2[0])))
    candidates = (decode(curve, f"0200{inputs['KNOWN'].encode().hex()}{i:02x}") for i in range(256))
    known = next(filter(None, candidates))
    texts = [
        add(curve, difference, m)[0].to_bytes(32, "big") for m in (known, negate(curve, known))
    ]
    (text,) = (text[1:31] for text in texts if b"PASSWORD" in text)
    answers = {
        "elgamal-flip": "rejected",
        "elgamal-rewrite": "altered",
        "hybrid-rewrite": "rejected",
        "hybrid-forge": "altered",
        "signed-forge": "rejected",
        "reused": victim,
        "password": text.split()[-1].decode(),
    }
    assert_full_marks(folder, answers)


def test_lab_6(tmp_path, student):
    folder, inputs = hand_out(6, tmp_path, student)
    assert tool("sweep", folder / "study.toml", "--out", folder / "sweep").returncode == 0
    rows = read_csv((folder / "sweep" / "results.csv").read_text())
    assert len(rows) == 30
    rows.sort(key=lambda row: float(row["sim_time_s"]))
    fitting = [row for row in rows if int(row["table_bytes"]) <= int(inputs["RAM"])]
    feasible = [row for row in fitting if float(row["sim_time_s"]) <= float(inputs["DEADLINE"])]
    assert 0 < len(feasible) < len(fitting) < len(rows)
    curve = max(row["curve"] for row in feasible)
    best = next(row for row in feasible if row["curve"] == curve)
    elgamal = next(row for row in fitting if (row["curve"], row["scheme"]) == (curve, "elgamal"))
    answers = {
        "fitting": len(fitting),
        "feasible": len(feasible),
        **{name: best[name] for name in ("curve", "algorithm", "scheme")},
        "time": best["sim_time_s"],
        "elgamal-time": elgamal["sim_time_s"],
    }
    assert_full_marks(folder, answers)
