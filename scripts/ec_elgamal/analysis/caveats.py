# SPDX-License-Identifier: GPL-2.0-only
"""What keeps a number from being taken at face value, and the marks and footnotes that say so."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from . import columns
from .estimates import Estimate, estimate, percent
from .results import Results

CUT_SHORT, EXTRAPOLATED, TOO_LARGE = "†", "‡", "§"
MEANINGS = {
    CUT_SHORT: "Cut short: in at least one run some messages were never encrypted, so times and"
    " energy leave work out. Do not compare it with whole runs.",
    EXTRAPOLATED: "Extrapolated: the device's costs were scaled or borrowed, not measured.",
    TOO_LARGE: "Does not fit: the tables need more memory than the device has.",
}
ALL_EXTRAPOLATED = "All device costs here are extrapolated: scaled or borrowed, not measured."
LOSS = (
    "Delivered: the share of messages that were decrypted correctly, given where it is below 100%."
    " Latency and the work after encryption cover only those that arrived, so loss can lower them."
)


def describe_share(delivered: float) -> str:
    return f"{percent(delivered)} delivered" if delivered < 1 else ""


@dataclass(frozen=True)
class Caveats:
    """The caveats of one combination's runs. One affected run is enough to earn a mark."""

    cut_short: bool
    extrapolated: bool
    too_large: bool
    delivered: float
    """NaN if not known."""

    @staticmethod
    def of(part: Results) -> "Caveats":
        counted = part.is_numeric("delivery_ratio")
        return Caveats(
            "true" in part.cells("cut_short"),
            "true" in part.cells("extrapolated"),
            "false" in part.cells("fits_ram") + part.cells("fits_flash"),
            estimate(part, "delivery_ratio").mean if counted else math.nan,
        )

    @property
    def lossy(self) -> bool:
        return self.delivered < 1

    def cuts(self, column: str) -> bool:
        """Whether the column leaves out messages that were never encrypted."""
        return self.cut_short and not columns.ALWAYS_WHOLE.fullmatch(column)

    def is_partial(self, column: str) -> bool:
        """Whether it leaves out any messages, also those that were lost on the way."""
        spared = columns.ALWAYS_WHOLE.fullmatch(column) or columns.SENDERS_WORK.fullmatch(column)
        return self.cuts(column) or (self.lossy and not spared)


@dataclass(frozen=True)
class Point:
    """An estimate as a figure shows it."""

    value: Estimate
    marks: str = ""
    delivered: str = ""
    count: str = ""
    partial: bool = False
    cut: bool = False

    @property
    def label(self) -> str:
        words = ", ".join(filter(None, (self.delivered, self.count)))
        return f"{self.marks} ({words})" if words else self.marks


class Notes:
    """Marks the numbers of one figure or table, and then explains the marks that it gave."""

    def __init__(self, results: Results, settings: Sequence[str] | None = None) -> None:
        """Each combination of the settings gives one number."""
        self.results = results
        frame = results.frame
        names = results.varied() if settings is None else settings
        keys = [frame[name].to_numpy() for name in names]
        groups = frame.groupby(keys or [[0] * len(frame)], dropna=False)
        self.usual_runs = int(
            (groups["rng_run"].nunique() if "rng_run" in frame else groups.size()).max()
        )
        self.all_extrapolated = set(results.cells("extrapolated")) == {"true"}
        self.given: set[str] = set()
        self.counts: set[int] = set()
        self.lossy = False

    def mark(self, caveats: Caveats) -> str:
        earned = {
            CUT_SHORT: caveats.cut_short,
            EXTRAPOLATED: caveats.extrapolated and not self.all_extrapolated,
            TOO_LARGE: caveats.too_large,
        }
        marks = "".join(mark for mark in earned if earned[mark])
        self.given.update(marks)
        self.lossy |= caveats.lossy
        return marks

    def count(self, value: Estimate) -> str:
        """Returns a remark if fewer runs than usual gave a value."""
        self.counts.add(value.runs)
        return f"n = {value.runs}" if 0 < value.runs < self.usual_runs else ""

    def cell(self, value: Estimate, cut: bool = False) -> str:
        count = self.count(value)
        mark = CUT_SHORT if cut and value.runs else ""
        self.given.update(mark)
        return f"{value}{mark} [{count}]" if count else f"{value}{mark}"

    def point(self, part: Results, column: str, value: Estimate | None = None) -> Point:
        caveats = Caveats.of(part)
        value = value or estimate(part, column)
        return Point(
            value,
            self.mark(caveats),
            describe_share(caveats.delivered) if column != "delivery_ratio" else "",
            self.count(value),
            caveats.is_partial(column),
            caveats.cuts(column),
        )

    def name(self, text: str, caveats: Caveats) -> str:
        """Appends the marks and the share delivered, for a table with no columns for them."""
        share = f" ({describe_share(caveats.delivered)})" if caveats.lossy else ""
        return text + self.mark(caveats) + share

    def describe_runs(self) -> str:
        counts = self.counts - {0} or {self.usual_runs}
        fewest, most = min(counts), max(counts)
        if most == 1:
            return "One run of each, so the noise is not known."
        runs = f"{most}" if fewest == most else f"{fewest} to {most}"
        return f"Means of {runs} runs, with 95% confidence intervals."

    def list_footnotes(self) -> list[str]:
        lines = [f"{mark} {meaning}" for mark, meaning in MEANINGS.items() if mark in self.given]
        lines += [ALL_EXTRAPOLATED] if self.all_extrapolated else []
        lines += [LOSS] if self.lossy else []
        if any(0 < count < self.usual_runs for count in self.counts):
            lines.append(f"n: the runs that gave a value, where fewer than {self.usual_runs} did.")
        return [*lines, *self.results.notes]

    def for_figure(self, *remarks: str) -> list[str]:
        return [" ".join([self.describe_runs(), *remarks]), *self.list_footnotes()]
