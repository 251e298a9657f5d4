"""The maths and the models behind the course. Figures, widgets and exercises are subpackages."""

from .backprop import backpropagate
from .books import fetch_text
from .comparison import compare
from .corpus import split
from .counting import count_ngrams
from .errors import NnlmError
from .evaluation import cross_validate, perplexity_by_context
from .examples import example_model, example_sentences
from .language import set_language
from .loss import cross_entropy
from .model import LanguageModel, load_model
from .network import concatenate, count_weights, hidden_layer, output_layer, sigmoid, softmax
from .predictor import Mixture
from .reading import read_text
from .sampling import draw, with_temperature
from .text import tokenize
from .training import Training, train
from .vectors import word2vec
from .vocabulary import BOUNDARY, UNKNOWN, ngrams

__all__ = [
    "BOUNDARY",
    "UNKNOWN",
    "LanguageModel",
    "Mixture",
    "NnlmError",
    "Training",
    "backpropagate",
    "compare",
    "concatenate",
    "count_ngrams",
    "count_weights",
    "cross_entropy",
    "cross_validate",
    "draw",
    "example_model",
    "example_sentences",
    "fetch_text",
    "hidden_layer",
    "load_model",
    "ngrams",
    "output_layer",
    "perplexity_by_context",
    "read_text",
    "set_language",
    "sigmoid",
    "softmax",
    "split",
    "tokenize",
    "train",
    "with_temperature",
    "word2vec",
]
