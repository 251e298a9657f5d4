"""The parts of the network, one at a time: a neuron, softmax, and the number of weights."""

from collections.abc import Sequence

import numpy as np

from ..activations import ACTIVATIONS
from ..language import _, whole_number
from ..network import count_weights, sigmoid, softmax
from .axes import Axes
from .bars import ROW, Bar, draw_bars
from .canvas import Canvas
from .picture import Picture
from .style import (
    H_LIGHT,
    INK,
    MARK,
    MARK_LIGHT,
    MUTED,
    PAPER,
    SMALL,
    WIDTH,
    X_LIGHT,
    Z_LIGHT,
    H,
    X,
    Z,
    factor,
    number,
    shorten,
)


def neuron(x: Sequence[float], w: Sequence[float]) -> Picture:
    """One hidden neuron with two inputs, and its place on the graph of the sigmoid function."""
    a = w[0] + w[1] * x[0] + w[2] * x[1]
    h = float(sigmoid(np.array(a)))
    canvas = Canvas(330, _("One neuron, and the graph of the sigmoid function"))
    for k, (y, value) in enumerate(zip((45, 130, 215), (1, *x), strict=True)):
        canvas.arrow((112, y), (282, 130 + (y - 130) * 0.2), MUTED, 1 + abs(w[k]))
        canvas.circle(84, y, 28, X_LIGHT if k else PAPER, X if k else MUTED)
        canvas.text(84, y, number(value, 1) if k else "1", anchor="middle")
        canvas.text(
            50, y, f"x_{{{k}}}" if k else "bias", X if k else MUTED, SMALL, "end", maths=True
        )
        label = f"w_{{{k}}} = {number(w[k], 1)}"
        canvas.text(150, (40, 110, 220)[k], label, maths=True)
    canvas.circle(322, 130, 38, H_LIGHT, H)
    canvas.text(322, 130, number(h), INK, 22, "middle", bold=True)
    canvas.text(322, 76, "h", H, 22, "middle", bold=True)
    axes = Axes(canvas, (440, 42, 335, 170), range(-12, 13, 4), [0, 0.5, 1], "a", "h = f(a)")
    line = np.linspace(-12, 12, 97)
    axes.graph(line, sigmoid(line), H)
    axes.point(a, h)
    products = " + ".join(f"{factor(w[k], 1)}·{factor(x[k - 1], 1)}" for k in (1, 2))
    canvas.box(12, 272, WIDTH - 24, 46, MARK_LIGHT, MARK, radius=6)
    canvas.text(24, 295, f"a = {number(w[0], 1)} + {products} = {number(a)}")
    canvas.text(WIDTH - 24, 295, f"h = f({number(a)}) = {number(h)}", anchor="end", bold=True)
    return canvas.picture()


def y_to_z(words: Sequence[str], y: Sequence[float]) -> Picture:
    """Softmax in its two steps."""
    z, powers = softmax(np.array(y, float)), np.exp(y)
    bottom = 66 + ROW * len(words)
    canvas = Canvas(bottom + 36, _("Softmax turns y into the probabilities z"))
    canvas.text(235, 26, "y", INK, 22, "middle", bold=True)
    canvas.text(470, 26, "exp(y)", INK, 22, "end", bold=True)
    canvas.text(520, 26, _("z = exp(y) / sum"), Z, 22, bold=True)
    for row, word in enumerate(words):
        middle, length = 66 + ROW * row, 10 * y[row]
        canvas.text(20, middle, shorten(word, 14), room=110)
        canvas.box(235, middle - 10, length, 20, Z_LIGHT, Z)
        side, anchor = (-8, "end") if length >= 0 else (8, "start")
        canvas.text(235 + side, middle, number(y[row], 1), anchor=anchor)
        canvas.text(470, middle, number(powers[row], 2 if powers[row] >= 0.01 else 5), anchor="end")
    canvas.line([(235, 48), (235, bottom - 14)], MUTED, 1)
    draw_bars(canvas, [Bar("", value) for value in z], 500, 66, 295, names=20, full=1)
    canvas.line([(20, bottom - 8), (WIDTH - 20, bottom - 8)], MUTED, 1)
    canvas.text(20, bottom + 13, _("sum"), bold=True)
    canvas.text(470, bottom + 13, number(powers.sum()), anchor="end", bold=True)
    canvas.text(520, bottom + 13, number(z.sum(), 3), Z, bold=True)
    return canvas.picture()


def weight_count(m: int, d: int, V: int) -> Picture:
    total, in_w = count_weights(m, d, V), count_weights(m, d, 0)
    canvas = Canvas(210, _("The number of weights in the two layers"))
    rows = [
        (_("Hidden layer"), f"d·(3m + 1) = {d}·{3 * m + 1}", in_w, H_LIGHT, H),
        (_("Output layer"), f"(d + 1)·V = {d + 1}·{whole_number(V)}", total - in_w, Z, Z),
    ]
    for y, (name, formula, count, fill, edge) in zip((28, 102), rows, strict=True):
        canvas.text(20, y, name, edge, bold=True)
        canvas.text(190, y, f"{formula} = {whole_number(count)}")
        canvas.text(WIDTH - 20, y, f"{100 * count / total:.1f} %", anchor="end")
        canvas.box(20, y + 18, (WIDTH - 40) * count / total, 24, fill, edge)
    canvas.text(
        20, 180, _("In all: {count} weights", count=whole_number(total)), size=26, bold=True
    )
    return canvas.picture()


def activations() -> Picture:
    """The graph of each activation function."""
    canvas = Canvas(250, _("The graphs of the activation functions"))
    line = np.linspace(-4, 4, 161)
    for column, (name, activation) in enumerate(ACTIVATIONS.items()):
        axes = Axes(
            canvas, (50 + 260 * column, 44, 200, 150), range(-4, 5, 2), range(-1, 3), "a", ""
        )
        axes.graph(line, activation.f(line), H)
        canvas.text(150 + 260 * column, 22, name, H, anchor="middle", bold=True)
    return canvas.picture()
