# SPDX-License-Identifier: GPL-2.0-only
"""Questions, and what counts as the same answer."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from ..text import NUMBER, squeeze


@dataclass(frozen=True)
class Question:
    name: str
    agrees: Callable[[str, str], bool]
    """Takes an answer and the key. Raises ValueError if the answer is not of the kind asked for."""


def same_whole(answer: str, key: str) -> bool:
    if re.fullmatch("0x[0-9a-f :]+", answer, re.IGNORECASE):
        return int(re.sub("[ :]", "", answer), 16) == int(key)
    plain = r"[0-9]{1,3}(?:[.,\s'\N{RIGHT SINGLE QUOTATION MARK}][0-9]{3})+|[0-9]+"
    found = re.fullmatch(rf"\+?({plain})(?:[.,]00?)?(?:\s*(?:bytes?|bits?))?", answer.lower())
    if not found:
        raise ValueError("expected a whole number")
    return int(re.sub(r"\D", "", found[1])) == int(key)


def same_seconds(answer: str, key: str, tolerance: float = 0.01) -> bool:
    """No time in the course reaches 1000 s, so a comma is always a decimal mark."""
    found = re.fullmatch(rf"({NUMBER})\s*(ms|s)?", answer.lower().replace(",", "."))
    if not found:
        raise ValueError("expected a time in seconds")
    seconds = float(found[1]) / (1000 if found[2] == "ms" else 1)
    return math.isclose(seconds, float(key), rel_tol=tolerance)


def read_integers(text: str) -> list[int]:
    words = re.split(r"[\s,;]+", text.replace("\N{MINUS SIGN}", "-").strip("()[] "))
    if not all(re.fullmatch("[-+]?[0-9]+", word) for word in words):
        raise ValueError("expected whole numbers with spaces between them")
    return [int(word) for word in words]


def same_integers(answer: str, key: str) -> bool:
    return read_integers(answer) == read_integers(key)


def same_word(answer: str, key: str) -> bool:
    return squeeze(answer) == squeeze(key)
