# SPDX-License-Identifier: GPL-2.0-only
"""The command `paper`: the papers' experiments, with our measurements beside the printed ones.

Each paper is a module with a TITLE and `reproduce(rig) -> (claims, blocks)`.
"""

import argparse
import importlib
import os
from pathlib import Path

from ..console import say
from ..errors import InputError
from ..output import prepare_folder
from ..programs import BENCH, FIVE_NODES, find_anywhere, tree_environment

SUMMARY = "redo the experiments of the five papers, and check their claims"
PAPERS = ("wu", "faye", "chen", "antony", "rasmi")
QUICK_WARNING = "This was a quick run, which shows only that the experiments work: quote nothing."


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(PAPERS)} (default: all)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("results/papers"),
        metavar="DIR",
        help="gets a folder for each paper (default: %(default)s)",
    )
    parser.add_argument("--quick", action="store_true", help="few, short and noisy measurements")
    parser.add_argument("--ns3", type=Path, metavar="TREE", help="take the programs from this tree")


def run(arguments: argparse.Namespace) -> int:
    for name in arguments.names:
        if name.lower() not in PAPERS:
            raise InputError(f"{name}: expected one of {', '.join(PAPERS)}")
    names = list(dict.fromkeys(name.lower() for name in arguments.names or PAPERS))
    bench, five_nodes = (find_anywhere(name, arguments.ns3) for name in (BENCH, FIVE_NODES))
    os.environ.update(tree_environment(arguments.ns3))
    # A quick run's figures must not replace those of a full one.
    folders = {name: arguments.out / (name + "-quick" * arguments.quick) for name in names}
    for folder in folders.values():
        prepare_folder(folder)
    from ..analysis.canvas import styled
    from ..analysis.document import as_markdown, write_document
    from .claims import RULE, tabulate_claims
    from .rig import Rig

    for name, folder in folders.items():
        paper = importlib.import_module(f"{__name__}.{name}")
        rig = Rig(name, bench, five_nodes, arguments.quick)
        with styled():
            claims, blocks = paper.reproduce(rig)
        verdicts = tabulate_claims(paper.TITLE, claims, arguments.quick)
        page = [
            QUICK_WARNING if arguments.quick else RULE,
            verdicts,
            rig.describe_machine(),
            *blocks,
        ]
        rig.save(folder)
        say(f"Wrote {write_document(folder, paper.TITLE, page)}")
        print(as_markdown(verdicts), flush=True)
    if arguments.quick:
        say(QUICK_WARNING)
    return 0
