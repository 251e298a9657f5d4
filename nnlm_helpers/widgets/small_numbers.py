"""Live figures that need no model: sliders on one formula each."""

from collections.abc import Sequence

from ..figures import layers, losses
from ..figures.picture import Picture
from ..language import _
from .controls import slider, step_slider
from .live import Simple


class Neuron(Simple):
    def __init__(self) -> None:
        def figure(w0: float, w1: float, w2: float, x1: float, x2: float) -> Picture:
            return layers.neuron([x1, x2], [w0, w1, w2])

        weights = [("w₀ (bias)", 0.5), ("w₁", 1), ("w₂", -1)]
        super().__init__(
            figure,
            [slider(name, value, -4, 4, 0.1, 260) for name, value in weights],
            [slider(name, value, -3, 3, 0.1, 260) for name, value in [("x₁", 2), ("x₂", 1)]],
        )


class SoftmaxBars(Simple):
    def __init__(self, words: Sequence[str], y: Sequence[float]) -> None:
        def figure(*values: float) -> Picture:
            return layers.y_to_z(words, [value + values[-1] for value in values[:-1]])

        sliders = [
            slider(_("y for {word}", word=word), value, -5, 5, 0.1, 385)
            for word, value in zip(words, y, strict=True)
        ]
        super().__init__(figure, [*sliders, slider(_("Add to every y"), 0, -4, 4, 0.5, 385)])


class WeightCounter(Simple):
    def __init__(self) -> None:
        sizes = [100, 200, 500, 1000, 2000, 4000, 10_000, 20_000, 50_000]
        super().__init__(
            layers.weight_count,
            [
                slider("m", 3, 1, 300, 1, 260),
                slider("d", 50, 1, 500, 1, 260),
                step_slider("V", 2000, sizes, 260),
            ],
        )


class LogCurve(Simple):
    def __init__(self) -> None:
        super().__init__(
            losses.figure_2, [slider(_("Probability of the target"), 0.5, 0.01, 1, 0.01, 600)]
        )


class TwoTargets(Simple):
    def __init__(self, first: str, second: str) -> None:
        def figure(p: float) -> Picture:
            return losses.two_targets(first, second, p)

        label = _("Probability of {word}", word=first)
        super().__init__(figure, [slider(label, 0.9, 0.01, 0.99, 0.01, 600)])


class Ball(Simple):
    def __init__(self) -> None:
        rates = [0.1, 0.5, 1, 2, 4, 6, 8, 12, 16, 24]
        super().__init__(
            losses.ball,
            [
                slider(_("First u"), 4, -6, 6, 0.5, 260),
                step_slider("η", 2, rates, 260),
                slider(_("Steps"), 3, 0, 30, 1, 260),
            ],
        )
