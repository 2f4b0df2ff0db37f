# SPDX-License-Identifier: GPL-2.0-only
"""Calls a firmware's functions on an emulated core, and says where the cycles went."""

import ctypes
import functools
import importlib.util
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import ToolError
from .commands import execute
from .firmware import Firmware
from .recipes import MAX_FUNCTIONS, POINT_KINDS, Counted
from .timings import price_block

CYCLE_LIMIT = 10**10
STACK_PAINT = b"\xa5"
STACK_WATCHED = 0x10000
ARGUMENTS = 4
PRICER = ctypes.CFUNCTYPE(None, ctypes.c_uint32, ctypes.c_uint32, ctypes.POINTER(ctypes.c_uint32))


@dataclass(frozen=True)
class Output:
    """An argument that the function fills."""

    size: int


@dataclass(frozen=True)
class Run:
    succeeded: bool
    output: bytes
    cycles: int
    counts: Counter[str]
    """Units of each kind of counted operation."""
    spent: Counter[str]
    """Cycles in each kind. Those of a point operation leave out its field operations."""
    stack_bytes: int


@functools.cache
def load_emulator(name: str) -> ctypes.CDLL:
    options = ["-lsimavr"]
    if name == "arm":
        spec = importlib.util.find_spec("unicorn")
        if spec is None or spec.origin is None:
            raise ToolError("cannot find unicorn; scripts/run measure installs it")
        home = Path(spec.origin).parent
        options = [f"-I{home}/include", f"{home}/lib/libunicorn.so.2", f"-Wl,-rpath,{home}/lib"]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(__file__).with_name("emulators") / f"{name}.c"
        execute("cc", "-O2", "-shared", "-fPIC", source, *options, "-o", f"{scratch}/{name}.so")
        library = ctypes.CDLL(f"{scratch}/{name}.so")
    library.emulator_call.restype = ctypes.c_char_p
    return library


@contextmanager
def signals_end_the_process() -> Iterator[None]:
    """Lets signals end the process at once.

    Python's handlers would wait for a long call to end, and be lost if they ran inside it.
    """
    handlers = {
        kind: signal.signal(kind, signal.SIG_DFL) for kind in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for kind, handler in handlers.items():
            signal.signal(kind, handler)


class Emulator:
    """A core with its firmware loaded. A process has one at a time, inside `with`."""

    def __init__(self, firmware: Firmware, functions: Mapping[str, Counted]) -> None:
        self.firmware = firmware
        self.symbols = firmware.symbols
        self.counted = {name: how for name, how in functions.items() if name in self.symbols}
        self.library = load_emulator(firmware.core.emulator)
        self.pricer = PRICER(self.price)
        self.fault = ""
        self.seed = 1
        """Of harness_random, for each call."""

    def __enter__(self) -> "Emulator":
        if self.library.emulator_open(self.pricer):
            raise ToolError(f"cannot start the emulator of the {self.firmware.core.name}")
        for address, content in self.firmware.segments.items():
            self.write(address, content)
        for number, (name, how) in enumerate(self.counted.items(), 1):
            self.library.meter_watch(self.symbols[name], number, how.kind not in POINT_KINDS)
        return self

    def __exit__(self, *exception: object) -> None:
        self.library.emulator_close()

    def has(self, function: str) -> bool:
        return f"harness_{function}" in self.symbols

    def write(self, address: int, content: bytes) -> None:
        if self.library.emulator_write(address, content, len(content)):
            raise ToolError(
                f"the firmware does not fit the memory of the {self.firmware.core.name}"
            )

    def read(self, address: int, size: int) -> bytes:
        content = ctypes.create_string_buffer(size)
        self.library.emulator_read(address, content, size)
        return content.raw

    def price(self, address: int, size: int, cycles: Any) -> None:
        """Prices a block of instructions. The emulator's C calls this, so it must not raise."""
        try:
            cycles[0], cycles[1] = price_block(self.firmware.core.name, self.read(address, size))
        except ValueError as error:
            self.fault = str(error)
            cycles[0] = cycles[1] = size

    def call(
        self, function: str, *arguments: bytes | Output | int, limit: int = CYCLE_LIMIT
    ) -> Run:
        """Runs harness_FUNCTION. Bytes and outputs are passed by address."""
        if not self.has(function):
            raise ToolError(f"the harness does not define harness_{function}")
        words, output, free = [], (0, 0), self.symbols["harness_buffer"]
        for argument in arguments:
            if isinstance(argument, int):
                words.append(argument)
                continue
            content = bytes(argument.size) if isinstance(argument, Output) else argument
            if isinstance(argument, Output):
                output = free, argument.size
            self.write(free, content)
            words.append(free)
            free += -(-len(content) // 8) * 8
        self.write(self.symbols["harness_seed"], self.seed.to_bytes(4, "little"))
        top, result = self.firmware.core.ram_end, ctypes.c_uint32()
        bottom = max(top - STACK_WATCHED, self.heap_end())
        self.write(bottom, STACK_PAINT * (top - bottom))
        with signals_end_the_process():
            fault = self.library.emulator_call(
                self.symbols[f"harness_{function}"],
                (ctypes.c_uint32 * ARGUMENTS)(*words),
                top,
                self.symbols["harness_stop"],
                ctypes.c_uint64(limit),
                ctypes.byref(result),
            )
        if fault or self.fault:
            raise ToolError(f"harness_{function} stopped: {self.fault or fault.decode()}")
        bottom = max(bottom, self.heap_end())
        stack_bytes = len(self.read(bottom, top - bottom).lstrip(STACK_PAINT))
        return Run(result.value == 1, self.read(*output), *self.read_meter(), stack_bytes)

    def heap_end(self) -> int:
        """Returns the heap's end, which the AVR's stack nears. avr-libc keeps it in __brkval."""
        end = self.symbols["_end"]
        if "__brkval" not in self.symbols:
            return end
        return max(
            end, end & ~0xFFFF | int.from_bytes(self.read(self.symbols["__brkval"], 2), "little")
        )

    def read_meter(self) -> tuple[int, Counter[str], Counter[str]]:
        column = ctypes.c_uint64 * (MAX_FUNCTIONS + 1)
        calls, cycles = (
            column.in_dll(self.library, f"meter_{name}") for name in ("calls", "cycles")
        )
        counts, spent = Counter[str](), Counter[str]()
        for number, how in enumerate(self.counted.values(), 1):
            counts[how.kind] += calls[number] * how.units
            spent[how.kind] += cycles[number]
        return sum(cycles), counts, spent
