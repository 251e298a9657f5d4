"""Live figures that look into a trained model."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..errors import NnlmError
from ..figures import contests, curves, inputs, network
from ..figures import word_map as maps
from ..figures.picture import Picture
from ..language import _
from ..model import LanguageModel
from ..predictor import Predictor, context_words
from ..vectors import WordVectors
from .controls import button, choice, slider, text_field
from .live import Live, Simple


class WordMap(Simple):
    def __init__(self, vectors: WordVectors, background: Sequence[str]) -> None:
        def figure(word: str) -> Picture:
            return maps.word_map(vectors, background, word.strip() or background[0])

        super().__init__(figure, [text_field(_("Type a word"), background[0])])


class InputBlocks(Live):
    def __init__(self, model: LanguageModel, text: str) -> None:
        self._model = model
        self._text = text_field(_("Text"), text, 480)
        swap = button(_("Swap the last two words"))
        super().__init__([[self._text, swap]])
        self.on(self._text)
        self.on(swap, self._swap)

    def _swap(self) -> None:
        words = self._text.value.split()
        self._text.value = " ".join(words[:-2] + words[-2:][::-1])

    def draw(self) -> Picture:
        words = context_words(self._text.value)
        return inputs.words_to_x(words, self._model.flow(words), self._model.vocabulary)


class NetworkAtWork(Live):
    def __init__(self, model: LanguageModel, text: str) -> None:
        self._model = model
        self._text = text_field(_("Three words"), text, 290)
        self._layer = choice(_("Layer"), [(_("Hidden layer"), "h"), (_("Output layer"), "z")], 180)
        middling = int(np.argmin(abs(model.flow(text).h - 0.5)))  # not one stuck at 0 or 1
        self._neuron = slider(_("Neuron"), middling + 1, 1, model.d, 1, 310)
        super().__init__([[self._text, self._layer, self._neuron]])
        self.on(self._text)
        self.on(self._neuron)
        self.on(self._layer, self._change_layer)

    def _change_layer(self) -> None:
        is_hidden = self._layer.value == "h"
        self._neuron.max = self._model.d if is_hidden else self._model.V
        likeliest = int(np.argmax(self._model.probabilities(self._text.value)))
        self._neuron.value = 1 if is_hidden else likeliest + 1

    def draw(self) -> Picture:
        flow = self._model.flow(self._text.value)
        return network.network_at_work(self._model, flow, self._layer.value, self._neuron.value - 1)


class SideBySide(Simple):
    def __init__(self, models: Mapping[str, Predictor], text: str) -> None:
        first = next(iter(models.values()))
        if any(model.vocabulary != first.vocabulary for model in models.values()):
            raise NnlmError(_("The models must know the same words. Make them from the same text."))

        def figure(text: str) -> Picture:
            words = context_words(text)
            zs = {name: model.probabilities(words) for name, model in models.items()}
            return contests.side_by_side(words, first.window(words), first.vocabulary, zs)

        super().__init__(figure, [text_field(_("Text"), text, 600)])


class LossBySize(Simple):
    def __init__(self, models: Sequence[LanguageModel]) -> None:
        def figure(epochs: int) -> Picture:
            return curves.loss_by_size(models, epochs)

        if not models or not all(model.history for model in models):
            raise NnlmError(_("The model has not been trained, so there is no loss to draw."))
        most = max(1, round(max(model.history[-1].epochs for model in models)))
        super().__init__(figure, [slider(_("Passes"), most, 1, most, 1, 600)])
