"""The kinds of answer. Each knows the right one and the likely mistakes, by name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from .typed import Typed, list_readings, readings

RIGHT, WRONG = "right", "wrong"
# The other general verdicts. Like the two above, they have their texts in feedback.py.
ROUGH, PER_CENT, NO_NUMBER, NO_LIST, LENGTH, NO_LETTER, NO_CODE, CRASH = (
    "rough", "per cent", "no number", "no list", "length", "no letter", "no code", "crash",
)  # fmt: skip


@dataclass
class Answer:
    right: Any
    mistakes: dict[str, Any] = field(default_factory=dict)

    @property
    def known(self) -> dict[str, Any]:
        return {RIGHT: self.right, **self.mistakes}

    def judge(self, given: Any) -> str:
        """A general verdict, or the name of a mistake."""
        raise NotImplementedError


def _as_text(given: Any) -> str:
    """Python has made a tuple of 0,5 if the quotes were left out."""
    if isinstance(given, list | tuple | np.ndarray):
        return ",".join(str(part) for part in np.ravel(np.array(given, object)))
    return str(given)


class Number(Answer):
    """A right answer that is an int is a count, and must be exact."""

    def judge(self, given: Any) -> str:
        meanings = readings(_as_text(given))
        if not meanings:
            return NO_NUMBER
        for name, goal in self.known.items():
            if any(typed.fits(goal, 0 if isinstance(goal, int) else 0.01) for typed in meanings):
                return name
        if not isinstance(self.right, int) and meanings[0].is_near(self.right):
            return ROUGH
        if 0 < self.right < 1 and Typed(meanings[0].value / 100).fits(self.right, 0.03):
            return PER_CENT
        return WRONG


class Vector(Answer):
    def judge(self, given: Any) -> str:
        meanings = list_readings(_as_text(given))
        for name, goal in self.known.items():
            for numbers in meanings:
                if len(numbers) == len(goal) and all(
                    map(Typed.fits, numbers, goal, [0.01] * len(goal))
                ):
                    return name
        if not meanings:
            return NO_LIST
        fitting = [numbers for numbers in meanings if len(numbers) == len(self.right)]
        if not fitting:
            return LENGTH
        rounded = all(map(Typed.is_near, fitting[0], self.right))
        return ROUGH if rounded and not all(isinstance(v, int) for v in self.right) else WRONG


class Choice(Answer):
    """One of the letters. Each wrong letter is a mistake, named by itself."""

    def __init__(self, right: str, letters: str = "abc") -> None:
        super().__init__(right, {letter: letter for letter in letters if letter != right})

    def judge(self, given: Any) -> str:
        found = re.match(r"\W*([a-z])(?:\W*$|[).:])", str(given).strip().lower())
        names = {letter: name for name, letter in self.known.items()}
        return names.get(found[1], NO_LETTER) if found else NO_LETTER


class Code(Answer):
    """A function that the student writes. It is tried on `cases`, beside the known ones."""

    def __init__(
        self, right: Callable[..., Any], cases: Sequence[Sequence[Any]],
        mistakes: dict[str, Callable[..., Any]],
    ) -> None:  # fmt: skip
        super().__init__(right, mistakes)
        self._cases = cases

    def results(self, function: Callable[..., Any]) -> list[Any]:
        with np.errstate(all="ignore"):
            return [
                function(*(v if isinstance(v, Real) else np.array(v, float) for v in case))
                for case in self._cases
            ]

    def judge(self, given: Any) -> str:
        if not callable(given):
            return NO_CODE
        try:
            results = [np.asarray(result, float) for result in self.results(given)]
        except Exception:
            return CRASH
        for name, function in self.known.items():
            pairs = zip(results, self.results(function), strict=True)
            if all(
                a.shape == np.shape(b) and np.allclose(a, b, 1e-4, equal_nan=True) for a, b in pairs
            ):
                return name
        return WRONG

    def is_blank(self, given: Any) -> bool:
        try:
            return all(result is ... for result in self.results(given))
        except Exception:
            return False
