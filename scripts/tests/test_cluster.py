# SPDX-License-Identifier: GPL-2.0-only
"""Sweeps on a real Dask scheduler with two workers, all on loopback."""

import json
import subprocess
import sys

import pytest
from studies import SWEEP, events, recorded, results, start_sweep, sweep, wait_until, write_study
from support import assert_refused, repeatable, tool

pytestmark = pytest.mark.tool


@pytest.fixture
def cluster(tmp_path):
    def start(role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    processes = []
    try:
        file = tmp_path / "scheduler.json"
        start("scheduler", "--port=0", f"--scheduler-file={file}")
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads=1", "--no-nanny")
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield f"--scheduler={address}", processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster(tmp_path, cluster):
    option, (scheduler, worker, _) = cluster
    timed, remote, local, orphaned = (tmp_path / name for name in ("t", "r", "l", "o"))
    for folder in (timed, remote, local, orphaned):
        folder.mkdir()

    # Workers on one machine take turns with host timings.
    write_study(timed, 'mode = "slow"\ncpu = "host"\nx = [1, 2]', echo=True)
    sweep(timed, option)
    assert [line.split()[0] for line in events(timed)] == ["start", "end"] * 4

    # One worker is killed midway.
    for folder in (remote, local):
        write_study(folder, 'algorithm = ["naf", "m-ary"]\nmessages = [3, 12]', runs=10)
    process = start_sweep(remote, option)
    wait_until(lambda: recorded(remote) >= 4)
    worker.kill()
    assert recorded(remote) < 40
    assert "40 runs, 40 of them new; 0 failed" in process.communicate(timeout=200)[1]
    sweep(local)
    assert list(map(repeatable, results(remote))) == list(map(repeatable, results(local)))

    # The scheduler goes too.
    write_study(orphaned, 'mode = "slow"', runs=200, echo=True)
    process = start_sweep(orphaned, option)
    wait_until(lambda: recorded(orphaned) >= 3)
    scheduler.kill()
    (line,) = process.communicate(timeout=200)[1].splitlines()
    assert process.returncode == 1
    assert f"{recorded(orphaned)} finished runs are kept" in line


def test_a_bad_address(tmp_path):
    write_study(tmp_path, "x = 1", echo=True)
    assert_refused(tool(*SWEEP, "--scheduler=nonsense://127.0.0.1", cwd=tmp_path), "nonsense")
