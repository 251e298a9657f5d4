"""Exercises that answer back. Each is defined once, for the notebooks and the answer key."""

from .feedback import check
from .texts import exercises

__all__ = ["check", "exercises"]
