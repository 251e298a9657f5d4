"""The array type, and the input checks that are kept out of the formulas that students read."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from .errors import NnlmError
from .language import _

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def _floats(value: Any) -> Any:
    if value is None or callable(value) or (type(value) is np.ndarray and value.dtype.kind == "f"):
        return value
    return np.asarray(value, dtype=float)


def formula(function: Function) -> Function:
    """Let a formula take lists and whole numbers, and explain arguments that do not fit.

    Overflow and ln 0 pass in silence: the infinities that they give are the right limits.
    """

    @wraps(function)
    def checked(*arguments: Any, **named: Any) -> Any:
        try:
            with np.errstate(over="ignore", divide="ignore"):
                return function(*map(_floats, arguments), **{k: _floats(named[k]) for k in named})
        except (ValueError, IndexError) as error:
            raise NnlmError(
                _(
                    "The numbers given to {name} do not fit together. Check that each list holds "
                    "only numbers and has the right length. A row of weights starts with its bias.",
                    name=function.__name__,
                )
            ) from error

    return cast(Function, checked)
