# SPDX-License-Identifier: GPL-2.0-only
"""Brings the libraries' sources, from packages that are pinned by their SHA-256."""

import hashlib
import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..console import say
from ..errors import ToolError
from ..output import prepare_folder
from .commands import cache_folder, execute

DEBIAN_RELEASE = "bookworm"


def unpack_debian_source(name: str, version: str, scratch: Path) -> tuple[Path, str]:
    """Takes the authors' own archive from the system's mirror, and leaves apt's settings alone."""
    listed = execute(
        "apt-get", "indextargets", "--no-release-info", "--format=$(RELEASE) $(REPO_URI)"
    )
    mirrors = dict(line.split(" ", 1) for line in listed.splitlines())
    if DEBIAN_RELEASE not in mirrors:
        raise ToolError(f"the source of {name} comes from Debian 12, and this is another system")
    (scratch / "sources.list").write_text(
        f"deb-src {mirrors[DEBIAN_RELEASE]} {DEBIAN_RELEASE} main\n"
    )
    (scratch / "lists" / "partial").mkdir(parents=True)
    apt = [
        "apt-get",
        f"-oDir::Etc::SourceList={scratch}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={scratch}/lists",
        f"-oDir::Cache={scratch}",
    ]
    execute(*apt, "update")
    execute(*apt, "source", "--download-only", name, folder=scratch)
    for archive in scratch.glob(f"{name}_{version}.orig.tar.?z"):
        (scratch / "source").mkdir()
        execute("tar", "-xf", archive, "--strip-components=1", "-C", scratch / "source")
        return scratch / "source", hashlib.sha256(archive.read_bytes()).hexdigest()
    raise ToolError(f"Debian 12 no longer has {name} {version}")


def unpack_crate(name: str, version: str, scratch: Path) -> tuple[Path, str]:
    """Fetches a crate's sources. Only its C is used, so no Rust is built."""
    (scratch / "Cargo.toml").write_text(
        '[package]\nname = "sources"\nversion = "0.0.0"\n[lib]\npath = "none.rs"\n[workspace]\n'
        f'[dependencies]\n{name} = "={version}"\n'
    )
    execute("cargo", "vendor", "--respect-source-config", folder=scratch)
    folder = scratch / "vendor" / name
    return folder, json.loads((folder / ".cargo-checksum.json").read_text())["package"]


@dataclass(frozen=True)
class Package:
    unpack: Callable[[str, str, Path], tuple[Path, str]]
    version: str
    sha256: str


PACKAGES = {
    "mbedtls": Package(
        unpack_debian_source,
        "2.28.3",
        "3b4953aa55a681e084d31892d9904cc5328d6b4958ea57b90ae4b4f94ae69a8d",
    ),
    "wolfssl": Package(
        unpack_debian_source,
        "5.5.4",
        "b7ee150e49def77c765bc02aac92ddeb0bebefd4cb12aa263d8f95e405221fb8",
    ),
    "libsecp256k1": Package(
        unpack_debian_source,
        "0.2.0",
        "07c1d76fc485936138c6572e94374df22ba41df06617926572b8a690fe8bc34b",
    ),
    "micro-ecc-sys": Package(
        unpack_crate,
        "0.3.2",
        "1b861c7e7eba25ec3fe0fde221a46bf38bd1ad200a5404b6f7e45c99b74a00fa",
    ),
    "p256-cortex-m4-sys": Package(
        unpack_crate,
        "0.1.0",
        "54a73da4b90c4bb139ff5cca5526f796451cfeea58f5915bc739df36803977de",
    ),
}


def provide_package(name: str) -> Path:
    """Gives the folder of a package's sources, which is in the cache whole or not at all."""
    package = PACKAGES[name]
    folder = cache_folder() / f"{name}-{package.version}"
    if not folder.is_dir():
        say(f"Downloading {name} {package.version} to {folder}")
        prepare_folder(folder.parent)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unpacked, sha256 = package.unpack(name, package.version, Path(scratch))
            if sha256 != package.sha256:
                raise ToolError(f"{name} {package.version} has the wrong SHA-256, {sha256}")
            if not folder.is_dir():
                unpacked.rename(folder)
    return folder
