"""Charts for a report. matplotlib draws them, so they can be saved as PNG, SVG or PDF."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from ..comparison import Comparison, Result
from ..errors import NnlmError, require_choice
from ..files import write_whole
from ..language import _
from .picture import Picture
from .style import GRID, MARK, PAPER, WIDTH, Z, shorten


@dataclass(frozen=True, repr=False)
class Chart(Picture):
    figure: Any

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        ending = Path(path).suffix.lower()
        require_choice(_("The file extension"), ending, (".png", ".svg", ".pdf"))
        content = io.BytesIO()
        self.figure.savefig(content, format=ending[1:], dpi=200)
        write_whole(path, content.getvalue(), overwrite)


def _chart(figure: Any, description: str) -> Chart:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    opening = (
        f'<svg role="img" aria-label="{escape(description)}" style="max-width:100%;height:auto"'
    )
    return Chart(opening + svg.getvalue().partition("<svg")[2], description, figure)


def comparison_chart(comparison: Comparison | Sequence[Result]) -> Chart:
    """A ring for each seed and a bar at the mean, for each setting."""
    from matplotlib.figure import Figure

    results = comparison.results if isinstance(comparison, Comparison) else comparison
    if not results:
        raise NnlmError(_("There are no results yet."))
    figure = Figure((WIDTH / 96, 1.4 + 0.36 * len(results)), layout="constrained", facecolor=PAPER)
    axes = figure.subplots()
    for row, result in enumerate(results):
        mean, low, high = result.summary
        rows = [row] * len(result.perplexities)
        axes.plot([low, high], [row, row], color=Z)
        (seeds,) = axes.plot(result.perplexities, rows, "o", color=Z, mfc=PAPER, ms=8)
        (means,) = axes.plot(mean, row, "|", color=MARK, ms=20, mew=3)
    names = [shorten(result.name, 44) for result in results]
    axes.set_yticks(range(len(results)), names, parse_math=False)
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.set_xlabel(_("validation perplexity (lower is better)"), fontsize=13)
    axes.tick_params(labelsize=13)
    axes.grid(color=GRID)
    figure.legend(
        [seeds, means], [_("one seed"), _("the mean")], loc="outside upper right", ncols=2,
        fontsize=13, frameon=False,
    )  # fmt: skip
    return _chart(figure, _("The settings' perplexities over several seeds"))
