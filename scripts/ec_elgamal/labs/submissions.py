# SPDX-License-Identifier: GPL-2.0-only
"""Sorts what students handed in, and accounts for every file."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from .answer_sheet import Entry, read_sheet
from .course import has_code
from .records import WrongFileError
from .students import Student

SOURCES = (".cc", ".cpp")
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".pdf", ".docx")
"""One of these that is no answer sheet is named, in case it was meant for one."""
UNREADABLE = (".xls", ".ods", ".numbers", ".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
"""These may well hold a sheet."""
LAB_FILES = (".sh", ".png", ".svg", ".pcap", ".toml", ".html", ".pem", *SOURCES)
"""What the labs have students make. These are not opened."""


@dataclass
class Paper:
    """One student's answers to one handout."""

    entries: list[Entry] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    @property
    def student(self) -> Student:
        return self.entries[0].student

    @property
    def lab(self) -> int:
        return self.entries[0].lab

    @property
    def edition(self) -> int:
        return self.entries[0].edition

    @property
    def has_code(self) -> bool:
        return has_code(self.lab, self.edition)


@dataclass
class Submissions:
    papers: dict[tuple[str, int, str], Paper] = field(default_factory=dict)
    """By the student's identity, the lab and the handout's code."""
    refused: dict[Path, str] = field(default_factory=dict)
    """Files that seem meant to be sheets, each with the reason why it cannot be read."""
    others: list[Path] = field(default_factory=list)

    def add_sheet(self, path: Path) -> None:
        for entry in read_sheet(path):
            key = (entry.student.identity, entry.lab, entry.handout)
            paper = self.papers.setdefault(key, Paper())
            paper.entries.append(entry)
            if path not in paper.files:
                paper.files.append(path)

    def add(self, path: Path, was_named: bool) -> None:
        suffix = path.suffix.lower()
        # Editors and archivers leave files such as ._answers.csv and ~$answers.xlsx.
        is_litter = path.name.startswith(("._", ".~", "~$")) or suffix == ".swp"
        is_meant = was_named or "answer" in path.name.lower() or suffix in UNREADABLE
        if suffix in SOURCES or is_litter or (suffix in LAB_FILES and not is_meant):
            self.others.append(path)
        elif not was_named and not path.is_file():
            self.refused[path] = f"{path}: not an ordinary file; name it yourself to have it read"
        else:
            try:
                self.add_sheet(path)
            except InputError as error:
                if is_meant or not isinstance(error, WrongFileError):
                    self.refused[path] = str(error)
                else:
                    self.others.append(path)

    def find_sources(self, paper: Paper) -> list[Path]:
        """Finds a student's multiplier: in a folder of theirs alone, or named with their ID."""
        sources = [path for path in self.others if is_multiplier(path)]
        named = [path for path in sources if paper.student.is_named_in(Path(path.name))]
        shared = {
            path.parent
            for other in self.papers.values()
            if other.student.identity != paper.student.identity
            for path in other.files
        }
        own = {path.parent for path in paper.files} - shared
        beside = {path for folder in own for path in folder.glob("*") if is_multiplier(path)}
        return [path for path in named if path in beside] or sorted(beside) or named

    def describe_others(self) -> Iterator[str]:
        tables = [path for path in self.others if path.suffix.lower() in TABLES]
        yield from (f"{path}: passed over, since it is no answer sheet" for path in tables)
        kinds = Counter(p.suffix or p.name for p in self.others if p.suffix.lower() not in TABLES)
        if kinds:
            counts = ", ".join(f"{kind} ({count})" for kind, count in sorted(kinds.items()))
            yield f"Other files, which are no answer sheets: {counts}"


def is_multiplier(path: Path) -> bool:
    is_named = path.suffix.lower() in SOURCES and "multiplier" in path.name.lower()
    return is_named and not path.name.startswith(".") and path.is_file()


def list_files(folder: Path) -> Iterator[Path]:
    """Yields every file, and each linked or unreadable folder so that it is reported."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        yield from (Path(parent, name) for name in names)
        yield from (path for name in folders if (path := Path(parent, name)).is_symlink())
    yield from (Path(error.filename) for error in closed)


def gather(paths: Sequence[Path]) -> Submissions:
    files = (
        file for path in paths for file in (sorted(list_files(path)) if path.is_dir() else [path])
    )
    found = Submissions()
    for file in {os.path.realpath(file): file for file in files}.values():
        found.add(file, was_named=file in paths)
    for folder in filter(Path.is_dir, paths):
        read = (file for paper in found.papers.values() for file in paper.files)
        if not any(
            file.resolve().is_relative_to(folder.resolve()) for file in (*read, *found.refused)
        ):
            found.refused[folder] = f"{folder}: no answer sheet in this folder"
    return found
