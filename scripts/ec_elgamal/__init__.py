# SPDX-License-Identifier: GPL-2.0-only
"""The command `ec-elgamal`. Its commands are the interface; its modules are internal."""
