"""Numbers as students type them: 0.5, 0,5, 1/2, 50 %, 102 500, z = 0.5."""

import math
import re
from typing import NamedTuple

_DECIMAL = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"(?P<top>{_DECIMAL})(?:/(?P<bottom>{_DECIMAL}))?(?P<cent>%?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
_AROUND = re.compile(r"^[a-z]+\.? +(?=[-\d])|(?<=\d) +(?!pro|per|pct)[^\W\d]{3,}$")  # ca. 7 times
_MINUS = str.maketrans("−–—", "---")


class Typed(NamedTuple):
    value: float
    slack: float = 0  # half of the last digit: how far off the rounding may have put it
    digits: int = 99  # the significant ones

    def is_near(self, goal: float) -> bool:
        """Whether the goal rounds to this, however roughly."""
        return abs(self.value - goal) <= self.slack * 1.0001

    def fits(self, goal: float, tolerance: float) -> bool:
        """Rounded to two or more digits, or off by no more than rounding on the way explains."""
        close = abs(self.value - goal) <= tolerance * abs(goal) + 1e-9
        return close or (tolerance > 0 and self.digits >= 2 and self.is_near(goal))


def _right_of_equals(text: str) -> str:
    return re.split("[=≈]", text[:500].lower().translate(_MINUS))[-1].strip().rstrip(".")


def readings(text: str) -> list[Typed]:
    """Every number that the text can mean. 1.000 may be one or a thousand."""
    text = "".join(_AROUND.sub("", _right_of_equals(text)).split())
    if not (found := _NUMBER.fullmatch(text)):
        return [Typed(float(re.sub("[.,]", "", text)))] if _THOUSANDS.fullmatch(text) else []
    scale = 0.01 if found["cent"] else 1
    top, bottom = (float((found[part] or "1").replace(",", ".")) for part in ("top", "bottom"))
    if not bottom or not math.isfinite(top / bottom):
        return []
    if found["bottom"] or "e" in text:
        return [Typed(scale * top / bottom)]
    whole, decimals = [*re.split("[.,]", found["top"]), ""][:2]
    digits = len((whole + decimals).lstrip("+-0"))
    meanings = [Typed(scale * top, scale * 0.5 * 0.1 ** len(decimals), digits)]
    if _THOUSANDS.fullmatch(text):
        meanings.append(Typed(float(whole + decimals)))
    return meanings


def list_readings(text: str) -> list[list[Typed]]:
    """Every list that the text can mean, since a comma may part numbers or stand inside one."""
    text = re.sub(
        r"\s+(?=[%/])|(?<=[/-])\s+", "", re.sub(r"[][(){}<>]", " ", _right_of_equals(text))
    )
    lists = []
    for separator in (r"[;\s]+|,\s+", r"[;,\s]+"):
        parts = [readings(part) for part in re.split(separator, text) if part.strip(",")]
        if parts and all(parts):
            lists.append([part[0] for part in parts])
    return lists
