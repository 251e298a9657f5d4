"""A bench where a student adds settings to a comparison, each trained over several seeds."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

from ..activations import ACTIVATIONS
from ..comparison import Comparison
from ..errors import NnlmError, notice
from ..figures.charts import Chart, comparison_chart
from ..files import free_name
from ..language import _
from .controls import button, choice, tick_box
from .working import Working


class Bench(Working):
    """It works on its own copy of a finished comparison."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison.copy()
        self._chart, self._charted = comparison_chart(comparison), comparison.results
        self._controls = {
            "N": choice("N", [2, 3, 4, 5, 6, 8], 90, value=4),
            "d": choice("d", [8, 32, 64, 128, 256], 100, value=128),
            "activation": choice("f", list(ACTIVATIONS), 130),
            "layers": choice(_("Layers"), [1, 2, 3], 120),
            "dropout": choice("Dropout", [0, 0.1, 0.2, 0.4], 140),
            "learn_vectors": tick_box(_("Learn the vectors")),
        }
        self._usual = self._choices()
        add, save = button(_("Train and add"), main=True), button(_("Save table and figure"))
        super().__init__([list(self._controls.values()), [add, self.make_stop_button(), save]])
        self.on(add, self._add)
        self.on(save, self._save)

    def _choices(self) -> dict[str, Any]:
        return {name: control.value for name, control in self._controls.items()}

    def _add(self) -> None:
        if self.is_running:
            raise NnlmError(_("Wait until this training has ended, or press Stop."))
        choices = self._choices()
        changed = {name: value for name, value in choices.items() if value != self._usual[name]}
        name = ", ".join(f"{key}={value}" for key, value in changed.items()) or _("the defaults")
        self.comparison.add(name, choices)
        self.job = self._steps(name)
        self.start()
        notice(_("Training …"))

    def _steps(self, name: str) -> Generator[None, None, None]:
        for step, _name in enumerate(self.comparison.steps([name])):
            if step % 50 == 0:
                self.say(_("Training {name} … (step {steps})", name=name, steps=step))
            yield

    def stop(self) -> None:
        self.drop_job()

    def on_done(self) -> None:
        notice(_("Done. The setting is in the figure."))

    def _save(self) -> None:
        table, figure = (free_name(Path(_("comparison") + ending)) for ending in (".csv", ".png"))
        self.comparison.save_table(table)
        self.draw().save(figure)
        notice(_('Saved as "{table}" and "{figure}".', table=table, figure=figure))

    def draw(self) -> Chart:
        """matplotlib is slow, so the chart is redrawn only when there is a new result."""
        if (results := self.comparison.results) != self._charted:
            self._chart, self._charted = comparison_chart(results), results
        return self._chart
