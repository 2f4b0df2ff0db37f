# SPDX-License-Identifier: GPL-2.0-only
"""Wu's Figures 2, 3, 4 and 6 and Tables 5 to 7: under his conditions, then with our defaults."""

from dataclasses import dataclass
from itertools import product
from statistics import mean

from ..analysis.charts import draw_times
from ..analysis.columns import TIMES
from ..analysis.document import Block, Heading, Table
from ..comparison import ALGORITHMS, CURVES
from ..programs import Row
from .claims import Claim, Findings, claim_saving, percent, saving
from .rig import Rig, as_results, draw_lines, grid, select, value
from .wu_printed import COUNTS, FOUR, LENGTHS, TABLE_5, TABLE_6, TABLE_7

TITLE = "Wu et al.: M-ary precomputation"
BASELINE = "double-and-add"


@dataclass(frozen=True)
class Measurements:
    name: str
    multiplications: list[Row]
    encryptions: list[Row]
    simulations: list[Row]


def measure(rig: Rig, name: str, coordinates: str, cpu: str) -> Measurements:
    common = {"curve": CURVES, "coordinates": coordinates}
    others = tuple(algorithm for algorithm in ALGORITHMS if algorithm not in FOUR)
    multiplications = []
    for count in rig.choose(COUNTS, COUNTS[:2]):
        file = f"multiplications-{name}"
        repeats = rig.choose(max(1, 30 // count), 1)
        timed = grid(**common, algorithm=FOUR, count=count, repeats=repeats)
        multiplications += rig.bench(file, timed, 5)
        # Only the memory of the others is reported, and that needs no repeats.
        multiplications += rig.bench(
            file, grid(**common, algorithm=others, count=count, repeats=1), 1
        )
    lengths = rig.choose((30, *LENGTHS, 1000, 3000), LENGTHS)
    single = grid(**common, cpu=cpu, messages=1, messageSize=lengths, algorithm=FOUR)
    network = grid(**common, cpu=cpu, messages=rig.choose(30, 1), algorithm=ALGORITHMS)
    return Measurements(
        name,
        multiplications,
        rig.simulate(f"encryptions-{name}", single, 5),
        rig.simulate(f"simulations-{name}", network, 3),
    )


def ratio(rows: list[Row], column: str, algorithm: str, **wanted: object) -> float:
    ours, baseline = (value(rows, column, algorithm=a, **wanted) for a in (algorithm, BASELINE))
    return ours / baseline


def list_ratios(rows: list[Row], x: str, column: str) -> list[Row]:
    points = product(CURVES, FOUR, dict.fromkeys(row[x] for row in rows))
    return [
        {"curve": c, "algorithm": a, x: p, "ratio": str(ratio(rows, column, a, curve=c, **{x: p}))}
        for c, a, p in points
    ]


def figures(rig: Rig, data: Measurements) -> list[Block]:
    totals = [
        {key: row[key] for key in ("curve", "algorithm", "count")}
        | {"total": str(float(row["us_per_mult"]) * int(row["count"]) / 1e6)}
        for row in data.multiplications
        if row["algorithm"] in FOUR
    ]
    by_count = list_ratios(data.multiplications, "count", "us_per_mult")
    by_length = list_ratios(data.encryptions, "message_size", "enc_time_s")
    relative = f"Time relative to {BASELINE}"
    drawn = {
        2: ("Time for Q multiplications", draw_lines(totals, "count", "total", "Time (s)", "log")),
        3: ("The same, as a ratio", draw_lines(by_count, "count", "ratio", relative, "log")),
        4: (
            "Encryption of one message",
            draw_lines(by_length, "message_size", "ratio", relative, "log"),
        ),
        6: ("The five nodes", draw_times(as_results(data.simulations))),
    }
    return [
        rig.picture(f"figure-{n}-{data.name}", f"Figure {n}. {caption}, tables included.", figure)
        for n, (caption, figure) in drawn.items()
    ]


def table_5(his: Measurements, ours: Measurements) -> Table:
    rows = [
        [
            curve,
            algorithm,
            str(length),
            f"{TABLE_5[curve][a][i] / TABLE_5[curve][0][i]:.3f}",
            *(
                f"{ratio(d.encryptions, TIMES[0], algorithm, curve=curve, message_size=length):.3f}"
                for d in (his, ours)
            ),
        ]
        for curve in CURVES
        for a, algorithm in list(enumerate(FOUR))[1:]
        for i, length in enumerate(LENGTHS)
    ]
    header = ["Curve", "Algorithm", "L", "Printed", "His conditions", "Our defaults"]
    return Table(f"Table 5. Time to encrypt L bytes, over that of {BASELINE}.", header, rows, 2)


def table_6(his: Measurements, ours: Measurements) -> Table:
    rows = []
    for curve, (a, algorithm) in product(CURVES, list(enumerate(ALGORITHMS))[1:]):
        ratios = []
        for i, column in enumerate(TIMES):
            ratios.append(TABLE_6[curve][a][i] / TABLE_6[curve][0][i])
            ratios += [ratio(d.simulations, column, algorithm, curve=curve) for d in (his, ours)]
        rows.append([curve, algorithm, *(f"{each:.3f}" for each in ratios)])
    kinds = product(("Enc.", "Com.", "Sim."), ("printed", "his conditions", "our defaults"))
    header = ["Curve", "Algorithm", *(f"{time}, {source}" for time, source in kinds)]
    return Table(f"Table 6. The three times, over those of {BASELINE}.", header, rows, 2)


def table_7(his: Measurements, ours: Measurements) -> Table:
    counts = [count for count in COUNTS if select(his.multiplications, count=count)]
    rows = []
    for curve, (a, algorithm) in product(CURVES, enumerate(ALGORITHMS)):
        sizes = []
        for count, printed in zip(counts, TABLE_7[curve][a], strict=False):
            wanted = {"curve": curve, "algorithm": algorithm, "count": count}
            peaks = [value(d.multiplications, "peak_bytes", **wanted) / 1024 for d in (his, ours)]
            sizes += [printed * 1024, *peaks]
        rows.append([curve, algorithm, *(f"{size:.1f}" for size in sizes)])
    kinds = product(counts, ("printed", "affine", "Jacobian"))
    header = ["Curve", "Algorithm", *(f"Q = {count}, {source}" for count, source in kinds)]
    caption = (
        "Table 7. Peak memory in KiB, taking his MB as MiB. Ours is the most heap held at once:"
        " the table, what builds it, and the Q results."
    )
    return Table(caption, header, rows, 2)


def savings(data: Measurements) -> dict[str, tuple[float, float]]:
    """Each claim's printed saving against double-and-add, and ours."""
    q = max(int(row["count"]) for row in data.multiplications)

    def for_many(algorithm: str) -> float:
        rows = data.multiplications
        return mean(ratio(rows, "us_per_mult", algorithm, curve=c, count=q) for c in CURVES)

    short = min(
        ratio(data.encryptions, TIMES[0], "m-ary", curve=CURVES[0], message_size=length)
        for length in LENGTHS
    )
    ratios = {
        "m-ary saves encryption time on secp256k1: the best of his 100, 300 and 360 bytes": (
            0.59,
            short,
        ),
        "The same, over all the messages of the five-node run": (
            0.59,
            ratio(data.simulations, TIMES[0], "m-ary", curve=CURVES[0]),
        ),
        f"m-ary-binary saves memory on secp256k1, Q = {q}": (
            0.30,
            ratio(data.multiplications, "peak_bytes", "m-ary-binary", curve=CURVES[0], count=q),
        ),
        "m-ary-binary saves communication time on secp384r1": (
            0.221,
            ratio(data.simulations, TIMES[1], "m-ary-binary", curve=CURVES[1]),
        ),
        "m-ary-binary saves simulation time on secp521r1": (
            0.254,
            ratio(data.simulations, TIMES[2], "m-ary-binary", curve=CURVES[2]),
        ),
        **{
            f"{algorithm} saves time at Q = {q}, mean of the three curves": (
                share,
                for_many(algorithm),
            )
            for algorithm, share in (("m-ary", 0.90), ("naf", 0.10), ("2k-ary", 0.21))
        },
    }
    return {text: (printed, saving(ours, 1)) for text, (printed, ours) in ratios.items()}


def judge_table_6(his: Measurements) -> Claim:
    """Compares the savings with Wu's Table 6, since one can meet his claim yet differ from that."""
    printed, measured = [], []
    for i, algorithm in enumerate(("m-ary", "m-ary-binary", "m-ary-binary")):
        times = TABLE_6[CURVES[i]]
        printed.append(saving(times[ALGORITHMS.index(algorithm)][i], times[0][i]))
        measured.append(saving(ratio(his.simulations, TIMES[i], algorithm, curve=CURVES[i]), 1))
    return Claim(
        "The three five-node savings have their sizes in his Table 6, to within ten points",
        ", ".join(map(percent, printed)),
        ", ".join(map(percent, measured)),
        all(abs(a - b) <= 0.1 for a, b in zip(printed, measured, strict=True)),
    )


def judge(his: Measurements, ours: Measurements) -> list[Claim]:
    by_default = savings(ours)
    claims = [
        claim_saving(text, printed, measured, f"our defaults: {percent(by_default[text][1])}")
        for text, (printed, measured) in savings(his).items()
    ]
    return [*claims, judge_table_6(his)]


def reproduce(rig: Rig) -> Findings:
    his = measure(rig, "affine", "affine", "host")
    ours = measure(rig, "defaults", "jacobian", "cortex-m4")
    return judge(his, ours), [
        f"Savings are against {BASELINE}. His conditions are affine coordinates and this"
        " computer's time. Our defaults are Jacobian coordinates and, for Figures 4 and 6 and"
        " Tables 5 and 6, a modelled Cortex-M4. He does not give his messages; the five nodes"
        " send the module's default ones, and the receiver decrypts with wnaf.",
        Heading("Under his conditions"),
        *figures(rig, his),
        Heading("With our defaults"),
        *figures(rig, ours),
        Heading("Tables"),
        *(table(his, ours) for table in (table_5, table_6, table_7)),
    ]
