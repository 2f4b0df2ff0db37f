# SPDX-License-Identifier: GPL-2.0-only
"""Messages and progress, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

SECONDS_BETWEEN_LOG_LINES = 30


def say(text: str) -> None:
    """Control characters in a user's text are shown, and so cannot drive the terminal."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), file=sys.stderr)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step. A log file gets a line now and then instead."""
    if not sys.stderr.isatty():
        yield ProgressLog(title, total).advance
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=3600,
    ) as progress:
        task = progress.add_task(title, total=total)
        yield lambda: progress.advance(task)


class ProgressLog:
    def __init__(self, title: str, total: int) -> None:
        self.title = title
        self.total = total
        self.done = 0
        self.start = self.last_line = time.monotonic()

    def advance(self) -> None:
        self.done += 1
        now = time.monotonic()
        if now - self.last_line >= SECONDS_BETWEEN_LOG_LINES:
            self.last_line = now
            left = round((now - self.start) / self.done * (self.total - self.done))
            say(f"{self.title}: {self.done} of {self.total}, about {timedelta(seconds=left)} left")
