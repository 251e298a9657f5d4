"""Training and validation loss: as training goes on, and against the size of the model."""

import math
from collections.abc import Sequence

from ..errors import NnlmError
from ..language import _
from ..model import LanguageModel, Measurement
from .axes import Axes, legend, round_ticks
from .canvas import Canvas
from .picture import Picture
from .style import GRID, INK, MARK, MUTED, PAPER, SMALL, WIDTH, Z, number, shorten


def _losses(history: Sequence[Measurement]) -> list[float]:
    return [
        loss for point in history for loss in point[1:] if loss is not None and math.isfinite(loss)
    ]


def _draw_pair(axes: Axes, xs: Sequence[float], points: Sequence[Measurement], dots: bool) -> None:
    training = [point.training_loss for point in points]
    validation = [point.validation_loss for point in points if point.validation_loss is not None]
    for losses, colour in [(training, Z), (validation, MARK)]:
        axes.curve(xs, losses, colour, dashed=colour == MARK)
        for x, loss in list(zip(xs, losses, strict=False))[0 if dots else -1 :]:
            axes.canvas.circle(*axes.at(x, loss), 5, colour if colour == Z else PAPER, colour)


def loss_curves(
    history: Sequence[Measurement],
    samples: Sequence[tuple[str, str]] = (),
    status: str = "",
    sample_rows: int = 0,
) -> Picture:
    """Both losses over the passes, and beneath them (label, text) lines that the model wrote."""
    if not history:
        raise NnlmError(_("The model has not been trained, so there is no loss to draw."))
    canvas = Canvas(262 + (14 + 28 * sample_rows if samples else 0), _("The loss during training"))
    losses, now = _losses(history), history[-1]
    x_ticks = round_ticks(0, max(1, now.epochs))
    y_ticks = round_ticks(max(0, min(losses) - 0.3), min(max(losses), 10_000) + 0.1, 5)
    axes = Axes(
        canvas,
        (60, 42, 460, 165),
        x_ticks,
        y_ticks,
        _("passes through the training data"),
        _("mean loss"),
    )
    _draw_pair(axes, [point.epochs for point in history], history, dots=False)
    legend(canvas, 545, 60, _("training loss {loss}", loss=number(now.training_loss)), Z)
    if now.validation_loss is not None:
        legend(
            canvas,
            545,
            92,
            _("validation loss {loss}", loss=number(now.validation_loss)),
            MARK,
            True,
        )
    canvas.text(545, 150, status, bold=True, room=245)
    if samples:
        canvas.line([(12, 262), (WIDTH - 12, 262)], GRID)
    for row, (label, text) in enumerate(samples):
        is_newest = row == len(samples) - 1
        canvas.text(16, 283 + 28 * row, label, MUTED, SMALL, room=112)
        canvas.text(
            136,
            283 + 28 * row,
            shorten(text, 76),
            INK if is_newest else MUTED,
            bold=is_newest,
            room=650,
        )
    return canvas.picture()


def loss_by_size(models: Sequence[LanguageModel], epochs: float) -> Picture:
    """Each model's losses after about this many passes, against its d."""
    models = sorted(models, key=lambda model: model.d)
    points = [min(model.history, key=lambda point: abs(point.epochs - epochs)) for model in models]
    losses = _losses([point for model in models for point in model.history])
    canvas = Canvas(340, _("Training and validation loss against d"))
    places, names = range(-1, len(models) + 1), ["", *(str(model.d) for model in models), ""]
    axes = Axes(
        canvas, (60, 44, 460, 240), places, round_ticks(min(losses), max(losses)),
        _("d, the number of hidden neurons"), _("mean loss"), names,
    )  # fmt: skip
    _draw_pair(axes, places[1:-1], points, dots=True)
    legend(canvas, 545, 60, _("training loss {loss}", loss=""), Z)
    legend(canvas, 545, 92, _("validation loss {loss}", loss=""), MARK, True)
    best = min(range(len(models)), key=lambda i: points[i].validation_loss or math.inf)
    canvas.text(545, 160, _("Passes: {epochs:g}", epochs=epochs), bold=True)
    canvas.text(545, 200, _("Lowest validation loss:"), room=245)
    canvas.text(545, 230, f"d = {models[best].d}", MARK, 24, bold=True)
    return canvas.picture()
