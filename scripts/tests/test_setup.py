# SPDX-License-Identifier: GPL-2.0-only
"""The choices of the set-up scripts, with apt and the compiler played by shell functions."""

import shutil

import pytest
from support import ROOT, execute

pytestmark = pytest.mark.tool
SYSTEM = """
set -euo pipefail
unset EC_ELGAMAL_NS3 EC_ELGAMAL_BUILD
export XDG_CACHE_HOME=$PWD/cache
source scripts/setup.sh
has_header() { false; }
can_install() { true; }
as_root() { echo "$*" >>commands; }
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    (folder / "cache" / "ec-elgamal" / "ns-3.44").mkdir(parents=True)
    (folder / "scripts").mkdir()
    (folder / "commands").touch()
    for script in ROOT.glob("scripts/*.sh"):
        shutil.copy(script, folder / "scripts")
    return folder


def shell(checkout, script):
    return execute("bash", "-c", SYSTEM + script, cwd=checkout)


@pytest.mark.parametrize(
    ("system", "wheel", "installed"),
    [
        ("has_header() { true; }", False, False),
        ("", False, True),
        ("can_install() { false; }", True, False),
        ("as_root() { false; }", True, False),
        ("has_header() { true; }; EC_ELGAMAL_NS3=wheel", True, False),
    ],
)
def test_where_ns3_comes_from(checkout, system, wheel, installed):
    result = shell(checkout, f"{system}\nprovide_ns3")
    assert result.returncode == 0, result.stderr
    assert result.stdout == (f"{checkout}/cache/ec-elgamal/ns-3.44/ns3\n" if wheel else "")
    assert ("libns3-dev" in (checkout / "commands").read_text()) == installed


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("EC_ELGAMAL_NS3=nowhere provide_ns3", "nowhere: expected wheel"),
        ("can_install() { false; }; need_commands absent-program:its-package", "its-package"),
    ],
)
def test_what_cannot_be_done_is_named(checkout, script, message):
    result = shell(checkout, script)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert message in line


def test_an_interrupted_installation_is_finished_once(checkout):
    assert shell(checkout, "as_root() { kill -9 $$; }; try_packages libgmp-dev").returncode == -9
    assert shell(checkout, "need_commands; need_commands").returncode == 0
    commands = (checkout / "commands").read_text()
    assert commands.startswith("dpkg --configure")
    assert commands.count("libgmp-dev") == 1
