# SPDX-License-Identifier: GPL-2.0-only
"""The command line."""

import argparse
import sys
from pathlib import Path
from typing import NoReturn

from .comparison import compare
from .errors import InputError, ToolError


class Parser(argparse.ArgumentParser):
    """Reports a bad argument in one line, as the module's programs do."""

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def make_parser() -> Parser:
    parser = Parser(prog="ec-elgamal", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser(
        "compare",
        allow_abbrev=False,
        help="compare Wu's nine algorithms on his three curves (the default)",
        epilog="Any other --option=value goes to every run of ec-elgamal-five-nodes.",
    )
    command.add_argument("--out", type=Path, default=Path("results"), help="the output folder")
    return parser


def main() -> int:
    try:
        arguments, options = make_parser().parse_known_args(sys.argv[1:] or ["compare"])
        compare(arguments.out, options)
    except ToolError as error:
        print("ec-elgamal:", *str(error).splitlines(), file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    return 0
