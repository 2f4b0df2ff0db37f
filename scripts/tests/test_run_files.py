# SPDX-License-Identifier: GPL-2.0-only
"""A run's outputs never spoil an input, each other, or an earlier result."""

import subprocess

import pytest
from support import BIN, assert_refused, run, simulate


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_log_sent_to_a_redirected_stream_is_appended(tmp_path, stream):
    path = tmp_path / "all.csv"
    path.write_text("earlier\n")
    with path.open("a") as file:
        command = [BIN / "ec-elgamal-five-nodes", "--messages=1", f"--messageLog=/dev/{stream}"]
        subprocess.run(command, check=True, **{stream: file})
    lines = path.read_text().splitlines()
    assert lines[0] == "earlier"
    assert lines[-2].startswith("sender,receiver")
    assert len(lines) == (5 if stream == "stdout" else 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--payloadFile=kept", "--messageLog=./kept"], "overwrite the file of --payloadFile"),
        (["--payloadFile=kept", "--messageLog=link"], "overwrite the file of --payloadFile"),
        (["--pcap=c", "--messageLog=c-0-1.pcap"], "overwrite the file of --messageLog"),
        (["--messageLog=no/log.csv", "--keyDir=keys"], "cannot write"),
        (["--pcap=no/c", "--check"], "cannot write"),
    ],
)
def test_a_refused_run_writes_nothing(tmp_path, options, cause):
    (tmp_path / "kept").write_text("mine")
    (tmp_path / "link").symlink_to("kept")
    assert_refused(run("five-nodes", *options, cwd=tmp_path), cause)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kept", "link"]
    assert (tmp_path / "kept").read_text() == "mine"


def test_an_earlier_message_does_not_pass_for_a_lost_one(tmp_path):
    options = ("--messages=2", "--transport=udp", f"--receivedDir={tmp_path}")
    (tmp_path / "notes.txt").touch()
    simulate(*options)
    assert len(list(tmp_path.glob("*.bin"))) == 2
    simulate(*options, "--errorRate=1")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
