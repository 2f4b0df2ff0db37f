# SPDX-License-Identifier: GPL-2.0-only
"""Sphinx's settings for building the chapter alone, outside ns-3's Model Library."""

from pathlib import Path

project = "ec-elgamal"
root_doc = "ec-elgamal"
html_show_copyright = False
# The chapter links to the Markdown pages, so they are copied beside it.
html_extra_path = [page.name for page in Path(__file__).parent.glob("*.md")]
