# SPDX-License-Identifier: GPL-2.0-only
"""Runs what a study still lacks, and writes its results."""

import contextlib
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from ..console import progress_bar, say
from ..errors import InputError, ToolError
from ..output import write_file, write_rows
from .job import Job, Outcome, Verdict, execute
from .journal import Journal
from .pools import Pool
from .program import Program
from .rows import Run, label_rows
from .study import Combination, Study
from .vetting import check_names, check_values

MAX_LISTED = 20


class Campaign:
    def __init__(
        self, study: Study, program: Program, journal: Journal, pool: Pool, timeout: int
    ) -> None:
        self.study = study
        self.program = program
        self.journal = journal
        self.pool = pool
        self.timeout = timeout
        self.identities = {c: program.identify(c) for c in study.combinations()}
        self.skipped: dict[Combination, str] = {}
        self.failed: dict[Run, str] = {}

    def complete(self) -> int:
        """Returns the exit status."""
        before = len(self.journal.rows)
        try:
            self.vet()
            self.run_missing()
        except InputError:
            raise
        except (KeyboardInterrupt, ToolError) as error:
            kept = f"{len(self.list_finished())} finished runs are kept; the same command resumes"
            if isinstance(error, ToolError):
                raise ToolError(f"{error}. {kept}") from error
            say(f"Stopped. {kept}")
            raise
        self.write_results(len(self.journal.rows) - before)
        return 1 if self.failed else 0

    def vet(self) -> None:
        options = self.program.list_options()
        check_names(self.study, options)
        proven = list({combination for combination, _ in self.list_finished()})
        # Without --check, only a real run can tell. Its result is kept.
        trial = self.check if "check" in options else self.run_first
        check_values(self.study, list(self.identities), proven, trial)
        if len(self.skipped) == len(self.identities):
            raise self.study.error("", f"nothing to run: {next(iter(self.skipped.values()))}")

    def check(self, combinations: list[Combination]) -> Iterator[tuple[Combination, Outcome]]:
        for (combination, _), outcome in self.dispatch([(c, 0) for c in combinations]):
            yield combination, outcome

    def run_first(self, combinations: list[Combination]) -> Iterator[tuple[Combination, Outcome]]:
        with progress_bar("Trying each value", len(combinations)) as advance:
            for (combination, _), outcome in self.dispatch([(c, 1) for c in combinations]):
                advance()
                yield combination, outcome

    def run_missing(self) -> None:
        # RngRun changes slowest, so that a drift in the machine's speed touches all alike.
        missing = [
            (combination, number)
            for number in range(1, self.study.runs + 1)
            for combination, identity in self.identities.items()
            if (identity, number) not in self.journal.rows
            and combination not in self.skipped
            and (combination, number) not in self.failed
        ]
        with progress_bar("Running", len(missing)) as advance:
            for _ in self.dispatch(missing):
                advance()

    def make_job(self, run: Run) -> Job:
        """Run 0 only checks the options."""
        combination, number = run
        last_option = f"--RngRun={number}" if number else "--check"
        return self.program.job(combination, last_option, self.timeout)

    def dispatch(self, runs: list[Run]) -> Iterator[tuple[Run, Outcome]]:
        for timed, width in ((False, self.pool.width), (True, self.pool.timed_width)):
            chosen = [run for run in runs if self.program.is_timed(run[0]) == timed]
            yield from self.keep_busy(chosen, width)

    def keep_busy(self, runs: Iterable[Run], width: int) -> Iterator[tuple[Run, Outcome]]:
        active: dict[Future[Outcome], Run] = {}
        for run in runs:
            while len(active) >= width:
                yield from self.collect(active)
            if run[0] in self.skipped:
                yield run, Outcome(Verdict.CANNOT_RUN)
                continue
            try:
                self.journal.reserve(len(active) + 1)
            except ToolError:
                while active:
                    yield from self.collect(active)
                raise
            with pool_errors():
                active[self.pool.executor.submit(execute, self.make_job(run))] = run
        while active:
            yield from self.collect(active)

    def collect(self, active: dict[Future[Outcome], Run]) -> Iterator[tuple[Run, Outcome]]:
        for future in wait(active, return_when=FIRST_COMPLETED).done:
            run = active.pop(future)
            outcome = fetch(future)
            self.record(run, outcome)
            yield run, outcome

    def record(self, run: Run, outcome: Outcome) -> None:
        combination, number = run
        if outcome.verdict is Verdict.CHANGED:
            raise ToolError(outcome.message)
        if outcome.verdict is Verdict.CANNOT_RUN:
            self.skipped[combination] = outcome.message
        elif number and outcome.row is None:
            self.failed[run] = outcome.message
        elif number and outcome.row is not None:
            self.journal.add(self.identities[combination], number, outcome.row)

    def list_finished(self) -> list[Run]:
        return [
            (combination, number)
            for combination, identity in self.identities.items()
            for number in range(1, self.study.runs + 1)
            if (identity, number) in self.journal.rows
        ]

    def describe(self, combination: Combination) -> str:
        varied = (f"{n}={v}" for n, v in combination if len(self.study.parameters[n]) > 1)
        return " ".join(varied)

    def write_results(self, new: int) -> None:
        order = {combination: i for i, combination in enumerate(self.identities)}
        skipped = sorted(self.skipped, key=order.__getitem__)
        failed = sorted(self.failed, key=lambda run: (order[run[0]], run[1]))
        self.write_list("skipped", [[f"{self.describe(c)}: {self.skipped[c]}"] for c in skipped])
        self.write_list(
            "failed", [[self.failed[run], "  " + self.make_job(run).as_shell()] for run in failed]
        )
        finished = self.list_finished()
        if not finished:
            raise ToolError("no run gave a result")
        rows = label_rows([((c, n), self.journal.rows[self.identities[c], n]) for c, n in finished])
        path = self.journal.folder / "results.csv"
        write_rows(path, rows)
        say(
            f"Wrote {path}: {len(rows)} runs, {new} of them new; {len(failed)} failed;"
            f" {len(skipped)} combinations skipped"
        )

    def write_list(self, name: str, entries: list[list[str]]) -> None:
        path = self.journal.folder / f"{name}.txt"
        if not entries:
            path.unlink(missing_ok=True)
            return
        for first, *rest in entries[:MAX_LISTED]:
            for line in (f"{name.capitalize()}: {first}", *rest):
                say(line)
        if len(entries) > MAX_LISTED:
            say(f"{len(entries) - MAX_LISTED} more are in {path}")
        text = "".join(f"{line}\n" for entry in entries for line in entry)
        write_file(path, text.encode(errors="surrogateescape"))


@contextlib.contextmanager
def pool_errors() -> Iterator[None]:
    """Dask raises errors of many types when its scheduler has gone."""
    try:
        yield
    except Exception as error:
        raise ToolError(f"the workers cannot be used: {error!r}") from error


def fetch(future: Future[Outcome]) -> Outcome:
    with pool_errors():
        if type(future.exception()).__name__ == "KilledWorker":
            return Outcome(Verdict.FAILED, "every worker that tried it died")
        return future.result()
