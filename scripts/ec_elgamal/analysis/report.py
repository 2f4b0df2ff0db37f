# SPDX-License-Identifier: GPL-2.0-only
"""The command `report`: one page with every figure and table that a file of results allows."""

import argparse
from pathlib import Path

from ..console import say
from ..errors import InputError
from ..output import prepare_folder
from .plot import declare_input

SUMMARY = "write one HTML page of figures, and its tables as Markdown and LaTeX"


def declare(parser: argparse.ArgumentParser) -> None:
    declare_input(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the output folder (default: beside the results)"
    )
    parser.add_argument(
        "--messageLog", type=Path, metavar="FILE", help="add the timeline of this run"
    )


def run(arguments: argparse.Namespace) -> int:
    from .canvas import styled
    from .document import write_document
    from .messages import is_message_log
    from .results import read_results
    from .sections import describe_log, describe_results

    results = read_results(arguments.results, arguments.where)
    log = read_results(arguments.messageLog) if arguments.messageLog else None
    if log and not is_message_log(log):
        raise InputError(f"--messageLog={log.path}: expected the file of five-nodes --messageLog")
    folder = arguments.out or results.path.parent
    prepare_folder(folder)
    with styled():
        if is_message_log(results):
            blocks = describe_log(results)
        else:
            blocks = describe_results(results, arguments.baseline)
        blocks += describe_log(log) if log else []
    path = results.path.absolute()
    title = arguments.title or (path.parent.name if path.name == "results.csv" else path.stem)
    say(f"Wrote {write_document(folder, title, blocks)}, tables.md and tables.tex")
    return 0
