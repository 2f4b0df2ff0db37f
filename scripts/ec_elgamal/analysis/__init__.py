# SPDX-License-Identifier: GPL-2.0-only
"""From a file of results to figures, tables and a page."""
