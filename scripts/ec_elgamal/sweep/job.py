# SPDX-License-Identifier: GPL-2.0-only
"""One run of a program, on this computer or on a Dask worker."""

import contextlib
import fcntl
import functools
import hashlib
import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import psutil

from ..errors import InputError
from ..programs import Row, parse_rows

MAX_MESSAGE = 600


@dataclass(frozen=True)
class Job:
    command: list[str]
    folder: str
    environment: dict[str, str]
    digests: dict[str, str]
    """What the program's and the inputs' files must hold for the result to count."""
    timeout: int
    alone: bool

    def as_shell(self) -> str:
        variables = [f"{name}={shlex.quote(value)}" for name, value in self.environment.items()]
        return " ".join(
            ["cd", shlex.quote(self.folder), "&&", *variables, shlex.join(self.command)]
        )


class Verdict(Enum):
    DONE = auto()
    CANNOT_RUN = auto()
    """Each value is valid, but not together."""
    REFUSED = auto()
    FAILED = auto()
    CHANGED = auto()
    """A file is not the one that the sweep began with."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: str = ""
    row: Row | None = None


def digest_file(path: Path) -> str:
    try:
        status = path.stat()
        return digest_version(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


@functools.cache
def digest_version(path: Path, *_version: int) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def kill_descendants(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


def launch(job: Job) -> tuple[int | None, str, str]:
    """Returns the exit status, which is None if time ran out, the output and the messages."""
    with subprocess.Popen(
        job.command,
        cwd=job.folder,
        env=os.environ | job.environment if job.environment else None,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            output, messages = process.communicate(timeout=job.timeout)
        except subprocess.TimeoutExpired:
            kill_descendants(process.pid)
            process.kill()
            return None, "", ""
    return process.returncode, output.decode(errors="replace"), messages.decode(errors="replace")


@contextlib.contextmanager
def machine_to_itself() -> Iterator[None]:
    """A lock on a file also holds between Dask workers, and between sweeps."""
    path = Path(tempfile.gettempdir()) / f"ec-elgamal-timing-{os.getuid()}.lock"
    with open(os.open(path, os.O_CREAT | os.O_RDWR | os.O_NOFOLLOW, 0o600), "rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def execute(job: Job) -> Outcome:
    try:
        with machine_to_itself() if job.alone else contextlib.nullcontext():
            outcome = judge(job, *launch(job))
    except OSError as error:
        outcome = Outcome(Verdict.FAILED, str(error))
    for path, digest in job.digests.items():
        try:
            if digest_file(Path(path)) != digest:
                return Outcome(Verdict.CHANGED, f"{path} is not the file that the sweep began with")
        except InputError as error:
            return Outcome(Verdict.CHANGED, str(error))
    return outcome


def judge(job: Job, status: int | None, output: str, messages: str) -> Outcome:
    if status is None:
        return Outcome(Verdict.FAILED, f"no result after {job.timeout} s (--timeout)")
    if status == 0:
        rows = parse_rows(output)
        if len(rows) == 1 or job.command[-1] == "--check":
            return Outcome(Verdict.DONE, row=rows[0] if rows else None)
        return Outcome(Verdict.FAILED, "its output is not a CSV header and one row")
    lines = messages.strip().splitlines() or [""]
    # ns-3's own CommandLine says this, then prints its help and exits with 1.
    if lines[0].startswith(("Invalid argument value", "Invalid command-line")):
        return Outcome(Verdict.REFUSED, lines[0])
    message = " ".join(lines[-3:])[-MAX_MESSAGE:]
    if status == 2:
        program, _, cause = message.partition(": ")
        verdict = Verdict.CANNOT_RUN if "cannot run" in message else Verdict.REFUSED
        return Outcome(verdict, cause if cause and " " not in program else message)
    ending = f"exit status {status}" if status > 0 else f"{signal.strsignal(-status)}"
    return Outcome(Verdict.FAILED, f"{ending}: {message}" if message else ending)
