# SPDX-License-Identifier: GPL-2.0-only
"""The two build systems, and the rules for the tree."""

import re
import runpy

import pytest
from support import ROOT, execute, output

LAYERS = ["support", "field", "curve", "recoding", "multiplier", "scheme", "network"]
WAF = runpy.run_path(str(ROOT / "wscript"))


def files(*patterns):
    return {str(path.relative_to(ROOT)) for pattern in patterns for path in ROOT.glob(pattern)}


@pytest.mark.parametrize("name", ["math_sources", "sources", "headers", "test_sources", "programs"])
def test_both_build_systems_list_the_same_files(name):
    listed = re.search(rf"set\(ec_{name}\n(.*?)\)", (ROOT / "CMakeLists.txt").read_text(), re.S)
    assert listed[1].split() == WAF[name.upper()]


def test_every_file_is_listed():
    assert set(WAF["MATH_SOURCES"] + WAF["SOURCES"]) == files("model/**/*.cc", "helper/**/*.cc")
    assert set(WAF["HEADERS"]) == files("model/**/ec-*.h", "helper/**/ec-*.h")
    assert set(WAF["TEST_SOURCES"]) == files("test/*-test.cc")


def test_no_program_name_is_part_of_another_or_the_modules():
    names = WAF["PROGRAMS"]
    assert "ec-elgamal" not in names
    assert [(a, b) for a in names for b in names if a != b and a in b] == []


def test_layers_only_look_down():
    layer_of = {path.name: path.parent.name for path in ROOT.glob("model/*/*.h")}
    for path in ROOT.glob("model/*/*"):
        for included in re.findall(r'#include "(?:.*/)?(.+\.h)"', path.read_text()):
            used = layer_of.get(included, "network")  # any other header is ns-3's
            assert LAYERS.index(used) <= LAYERS.index(path.parent.name), (path, included)


def test_one_version():
    version = re.search(r'^version = "(.+)"', (ROOT / "pyproject.toml").read_text(), re.M)[1]
    assert output("calc", "--version").startswith(f"ec-elgamal {version} on ns-3")


@pytest.mark.parametrize(
    ("option", "package"),
    [
        ("-DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=ON", "libssl-dev"),
        ("-DEC_GMP_INCLUDE_DIR=OFF", "libgmp-dev"),
    ],
)
def test_a_missing_library_names_its_package(tmp_path, option, package):
    result = execute("cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", option)
    assert result.returncode != 0
    assert package in result.stderr
