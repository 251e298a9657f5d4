"""Generated text with the passages that are copied from the corpus marked."""

from ..copying import Source
from ..figures.markup import marked_sentences
from ..figures.picture import Picture
from ..language import _
from ..model import LanguageModel
from ..text import Sentences
from .controls import button, slider, text_field
from .live import Live

_SENTENCES, _LONGEST = 6, 25


class Writer:
    """The controls and the picture, for the figures that show them."""

    def __init__(self) -> None:
        self.prompt = text_field(_("Beginning"), width=330)
        self.temperature = slider(_("Temperature"), 1, 0, 2, 0.01, 360)
        self._seed = 0

    def use(self, model: LanguageModel, sentences: Sentences) -> None:
        self.model, self._source = model, Source(sentences)

    def new_draws(self) -> None:
        self._seed += 1

    def draw(self) -> Picture:
        texts = self.model.generate_many(
            _SENTENCES, self.prompt.value, temperature=self.temperature.value, seed=self._seed,
            max_words=_LONGEST,
        )  # fmt: skip
        sentences = [text.words for text in texts]
        return marked_sentences(sentences, [self._source.copied(words) for words in sentences])


class Copies(Live):
    def __init__(self, model: LanguageModel, sentences: Sentences) -> None:
        self._writer = Writer()
        self._writer.use(model, sentences)
        write = button(_("Write"), main=True)
        super().__init__([[self._writer.prompt, self._writer.temperature, write]])
        self.on(self._writer.prompt)
        self.on(self._writer.temperature)
        self.on(write, self._writer.new_draws)

    def kind(self) -> object:
        """A notebook shows this for two models, also where cells have no ids to tell them by."""
        return type(self), self._writer.model.vocabulary

    def draw(self) -> Picture:
        return self._writer.draw()
