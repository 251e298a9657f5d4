"""Cross-entropy as a graph, and gradient descent on it."""

import math

import numpy as np

from ..arrays import Array
from ..language import _
from ..network import sigmoid
from .axes import Axes, legend
from .canvas import Canvas
from .picture import Picture
from .style import INK, MARK, MARK_LIGHT, MUTED, PAPER, SMALL, Z_LIGHT, Z, factor, number

_FRAME = (60, 44, 440, 240)
_SIDE = 530


def figure_2(z_c: float) -> Picture:
    """-ln and ln, with the loss of one probability."""
    canvas = Canvas(340, _("The graphs of ln(x) and −ln(x), which cross at (1, 0)"))
    axes = Axes(canvas, _FRAME, [0, 0.5, 1, 1.5, 2], range(-6, 7, 2), "x", "")
    x = np.geomspace(0.002, 2, 120)
    axes.graph(x, np.log(x), "#5a9bd8", dashed=True)
    axes.graph(x, -np.log(x), Z)
    canvas.circle(*axes.at(1, 0), 5, INK)
    legend(canvas, _SIDE, 60, "−ln(x)", Z)
    legend(canvas, _SIDE, 90, "ln(x)", "#5a9bd8", dashed=True)
    axes.point(z_c, -math.log(z_c))
    canvas.text(_SIDE, 160, f"z_{{c}} = {number(z_c)}", Z, 24, maths=True)
    canvas.text(_SIDE, 205, f"CE = −ln({number(z_c)})", size=24)
    canvas.text(_SIDE + 40, 240, f"= {number(-math.log(z_c))}", MARK, 24, bold=True)
    return canvas.picture()


def _two_rows(p: Array) -> Array:
    """The mean loss of two rows with the same input and different targets."""
    return -(np.log(p) + np.log(1 - p)) / 2


def two_targets(first: str, second: str, p: float) -> Picture:
    canvas = Canvas(340, _("The mean loss when two words follow equally often"))
    label = _('probability of "{word}"', word=first.replace("_", " "))
    axes = Axes(
        canvas, _FRAME, [0, 0.25, 0.5, 0.75, 1], [0, 0.5, 1, 1.5, 2, 2.5], label, _("mean loss")
    )
    line = np.linspace(0.005, 0.995, 199)
    axes.curve([0, 1], [math.log(2)] * 2, Z_LIGHT, dashed=True)
    if math.isclose(p, 0.5):  # an exercise asks for it, so it is named only once it is found
        canvas.text(*axes.at(0.02, 0.58), _("the floor: ln 2"), MUTED, SMALL)
    axes.graph(line, _two_rows(line), Z)
    loss = float(_two_rows(np.array(p)))
    axes.point(p, loss)
    for y, word, value in [(60, first, p), (140, second, 1 - p)]:
        canvas.text(_SIDE, y, _('Target "{word}"', word=word), bold=True, room=255)
        canvas.text(_SIDE, y + 28, f"−ln({number(value)}) = {number(-math.log(value))}")
    canvas.text(_SIDE, 240, _("Mean loss: {loss}", loss=number(loss, 3)), MARK, 24, bold=True)
    return canvas.picture()


def ball(start: float, eta: float, steps: int) -> Picture:
    """Gradient descent on one weight u, where the two words' y are u and 0."""

    def slope(u: float) -> float:
        return float(sigmoid(np.array(u))) - 0.5

    def loss(u: float | Array) -> Array:
        return _two_rows(sigmoid(np.array(u)))

    path = [start]
    for _step in range(steps):
        path.append(path[-1] - eta * slope(path[-1]))
    canvas = Canvas(340, _("A ball that takes steps down a loss curve"))
    axes = Axes(canvas, _FRAME, range(-8, 9, 2), range(5), _("the weight u"), _("mean loss"))
    line = np.linspace(-8, 8, 161)
    axes.graph(line, loss(line), Z)
    points = [axes.at(u, float(loss(u))) for u in path]
    for before, after in zip(points, points[1:], strict=False):
        canvas.circle(*before, 4, MARK_LIGHT, MARK)
        canvas.arrow(before, after, MARK, 1.5)
    u, now = path[-1], float(loss(path[-1]))
    tangent = np.linspace(max(-8, u - 2), min(8, u + 2), 9)
    axes.graph(tangent, now + slope(u) * (tangent - u), INK, dashed=True)
    canvas.circle(*points[-1], 10, MARK, PAPER)
    canvas.text(_SIDE, 56, _("Steps taken: {steps}", steps=steps), bold=True)
    canvas.text(_SIDE, 90, f"u = {number(u)}")
    canvas.text(_SIDE, 120, _("loss = {loss}", loss=number(now, 3)))
    canvas.text(_SIDE, 150, _("slope = {slope}", slope=number(slope(u), 3)))
    canvas.text(_SIDE, 205, _("The next u:"), bold=True)
    canvas.text(_SIDE, 235, f"{number(u)} − {eta:g}·{factor(slope(u), 3)}")
    canvas.text(_SIDE, 265, f"= {number(u - eta * slope(u))}", MARK, bold=True)
    return canvas.picture()


def valley() -> Picture:
    """The contours of L = w_1² + 4 w_2², and the gradient at (4, 1)."""
    canvas = Canvas(350, _("Contour lines of a long valley, with the gradient at one point"))
    axes = Axes(canvas, (60, 44, 500, 250), range(-6, 7, 2), range(-3, 4), "w_{1}", "w_{2}")
    turn = np.linspace(0, 2 * np.pi, 90)
    for level in (1, 5, 11.5, 20):
        ring = map(axes.at, np.sqrt(level) * np.cos(turn), np.sqrt(level) / 2 * np.sin(turn))
        canvas.line(ring, Z, 1.5)
    here = axes.at(4, 1)
    canvas.line([here, axes.at(0, 0)], MUTED, 2, dashed=True)
    canvas.arrow(here, axes.at(5.6, 2.6), INK, 4)
    canvas.arrow(here, axes.at(2.4, -0.6), MARK, 4)
    canvas.circle(*here, 6, INK)
    canvas.circle(*axes.at(0, 0), 6, Z)
    canvas.text(*axes.at(0, -0.8), _("minimum"), Z, SMALL, "middle", bold=True)
    canvas.text(*axes.at(5.2, 2.75), _("the gradient"), INK, anchor="end", bold=True)
    canvas.text(*axes.at(3.4, -1.8), _("our step"), MARK, bold=True)
    canvas.text(585, 130, "L = w_{1}² + 4w_{2}²", Z, 22, bold=True, maths=True)
    canvas.text(585, 170, _("L is the same all"), size=SMALL)
    canvas.text(585, 192, _("the way round a ring."), size=SMALL)
    return canvas.picture()
