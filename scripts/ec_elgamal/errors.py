# SPDX-License-Identifier: GPL-2.0-only
"""Failures that end in one line on standard error."""


class ToolError(Exception):
    """Something went wrong that the input did not cause."""

    status = 1


class InputError(ToolError):
    """Bad input. The text names the value and what is allowed."""

    status = 2
