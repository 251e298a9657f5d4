"""How the helpers tell a user that something is wrong."""

import logging
import math
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral, Real

from .language import _

_collector: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class NnlmError(Exception):
    """Something that the user can put right. The message names the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback; the cell still counts as failed."""
        return textwrap.wrap(str(self), 90, break_long_words=False, break_on_hyphens=False)


def notice(message: str) -> None:
    """Say something that the user should know, and carry on."""
    if (said := _collector.get()) is None:
        logging.getLogger("nnlm_helpers").warning(message)
    else:
        said.append(message)


@contextmanager
def collected_notices() -> Iterator[list[str]]:
    """Gather the notices in a list, for a widget to show in its own way."""
    said: list[str] = []
    token = _collector.set(said)
    try:
        yield said
    finally:
        _collector.reset(token)


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise NnlmError(
            _(
                "{name} must be a whole number from {low} to {high}, but it is {value!r}.",
                name=name,
                low=low,
                high=high,
                value=value,
            )
        )


def require_number(name: str, value: object, low: float, high: float = math.inf) -> None:
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return
    if high == math.inf:
        allowed = _("{low:g} or more", low=low)
    else:
        allowed = _("from {low:g} to {high:g}", low=low, high=high)
    raise NnlmError(
        _(
            "{name} must be a number ({allowed}), but it is {value!r}.",
            name=name,
            allowed=allowed,
            value=value,
        )
    )


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise NnlmError(
            _(
                "{name} cannot be {value!r}. Choose one of these: {choices}.",
                name=name,
                value=value,
                choices=", ".join(map(str, choices)),
            )
        )
