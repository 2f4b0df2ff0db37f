# SPDX-License-Identifier: GPL-2.0-only
"""What students run during the labs."""
