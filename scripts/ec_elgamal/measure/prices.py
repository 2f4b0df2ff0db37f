# SPDX-License-Identifier: GPL-2.0-only
"""Turns runs of a library into the prices of a profile, and tests them on other runs."""

from collections import Counter
from dataclasses import dataclass

from ..errors import ToolError
from .boards import Board
from .emulator import Emulator, Run
from .firmware import build_firmware
from .recipes import HARNESSES, KINDS, Port, Recipe, read_recipe
from .reference import Curve
from .trials import CurveTrials, try_bytes, try_curve, try_named


@dataclass(frozen=True)
class Section:
    """One curve's prices, in emulated cycles, by their keys in a profile."""

    trials: CurveTrials
    prices: dict[str, float]

    def counts(self, run: Run) -> dict[str, int]:
        """Returns a run's counts, by the same keys as the prices."""
        counts = {kind: run.counts[kind] for kind in KINDS if kind != "scan"}
        return counts | {"scan_byte": run.counts["scan"] * self.trials.curve.field_bytes}

    def predict(self, run: Run) -> float:
        return sum(count * self.prices[key] for key, count in self.counts(run).items() if count)


@dataclass(frozen=True)
class Measurement:
    recipe: Recipe
    board: Board
    sections: dict[str, Section]
    per_byte: dict[str, float]
    symmetric: str
    """Whose AES-GCM and SHA-256 were measured."""
    named: dict[str, int]

    @property
    def name(self) -> str:
        return f"{self.board.name}-{self.recipe.name}"

    @property
    def port(self) -> Port:
        return self.recipe.port(self.board.name)

    def published_cycles(self, curve: str, operation: str) -> int:
        """Returns a published timing in cycles, or 0 if there is none."""
        clock_hz = self.port.clock_hz or self.board.clock_hz
        return round(self.port.milliseconds.get((curve, operation), 0) * clock_hz / 1000)

    @property
    def memory_factor(self) -> float:
        if self.port.fit is None:
            return self.board.memory_factor
        curve, operation = self.port.fit
        if operation not in self.sections[curve].trials.checking:
            raise ToolError(f"the memory factor cannot be fitted without harness_{operation}")
        emulated = self.sections[curve].trials.checking[operation].cycles
        return round(self.published_cycles(curve, operation) / emulated, 2)


def price_curve(trials: CurveTrials, scan_byte: float) -> Section:
    """Prices each kind of call by its mean cycles within the library's own whole operations."""
    counts = sum((run.counts for run in trials.pricing.values()), Counter[str]())
    spent = sum((run.spent for run in trials.pricing.values()), Counter[str]())
    mean = {kind: spent[kind] / counts[kind] for kind in counts}
    for kind in ("multiply", "add"):
        if kind not in mean:
            raise ToolError(f'no function that the recipe counts as "{kind}" was called')
    for run in trials.checking.values():
        for kind in (+run.counts).keys() - mean.keys():
            raise ToolError(f'the functions counted as "{kind}" run too seldom to have a price')
    cycles = {
        "multiply": mean["multiply"],
        "square": mean.get("square", mean["multiply"]),
        "add": mean["add"],
        "invert": mean.get("invert"),
        "sqrt": trials.sqrt,
        "legendre": trials.legendre,
        "order_multiply": mean.get("order_multiply"),
        "order_invert": mean.get("order_invert"),
        "point_add": mean.get("point_add"),
        "point_double": mean.get("point_double"),
    }
    prices: dict[str, float] = {key: round(n) for key, n in cycles.items() if n is not None}
    if "scan" in mean:
        scan_byte = mean["scan"] / trials.curve.field_bytes
    prices["scan_byte"] = round(scan_byte, 2)
    prices["stack_bytes"] = trials.pricing["ecdh"].stack_bytes
    return Section(trials, prices)


def measure(recipe: Recipe, board: Board) -> Measurement:
    curves = {name: Curve(name) for name in recipe.curves}
    stand_in = read_recipe(HARNESSES / "stand-in.toml", ())
    port = recipe.port(board.name)
    firmware = build_firmware(recipe, board.core, port.flags)
    with Emulator(build_firmware(stand_in, board.core, []), {}) as emulator:
        per_byte = try_bytes(emulator)
    with Emulator(firmware, recipe.functions) as emulator:
        own, named = try_bytes(emulator), try_named(emulator)
    sections = {}
    for name, curve in curves.items():
        # A fresh core for each curve, so that none inherits another's heap.
        with Emulator(firmware, recipe.functions) as emulator:
            try:
                trials = try_curve(emulator, curve, port.skip)
                sections[name] = price_curve(trials, per_byte["scan"])
            except ToolError as error:
                raise ToolError(f"{name}: {error}") from error
    titles = (recipe.title if name in own else stand_in.title for name in ("aes_gcm", "sha256"))
    symmetric = " and ".join(dict.fromkeys(titles))
    return Measurement(recipe, board, sections, per_byte | own, symmetric, named)
