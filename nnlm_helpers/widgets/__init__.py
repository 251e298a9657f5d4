"""The live figures. Each keeps its own state, so later cells cannot break it."""

from .bench import Bench
from .copies import Copies
from .guessing import GuessingGame
from .looking import InputBlocks, LossBySize, NetworkAtWork, SideBySide, WordMap
from .own_text import OwnText
from .small_numbers import Ball, LogCurve, Neuron, SoftmaxBars, TwoTargets, WeightCounter
from .training_lab import TrainingLab
from .writing import ManyDraws, WordByWord

__all__ = [
    "Ball",
    "Bench",
    "Copies",
    "GuessingGame",
    "InputBlocks",
    "LogCurve",
    "LossBySize",
    "ManyDraws",
    "NetworkAtWork",
    "Neuron",
    "OwnText",
    "SideBySide",
    "SoftmaxBars",
    "TrainingLab",
    "TwoTargets",
    "WeightCounter",
    "WordByWord",
    "WordMap",
]
