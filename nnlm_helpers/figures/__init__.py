"""Each figure is a function from numbers to a picture, for its still and its live form alike."""

from .bars import next_word
from .charts import comparison_chart
from .curves import loss_curves
from .drawing import number_line
from .inputs import joined_vectors
from .layers import activations
from .losses import valley
from .markup import ngram_table, sentences, table
from .network import figure_1

__all__ = [
    "activations",
    "comparison_chart",
    "figure_1",
    "joined_vectors",
    "loss_curves",
    "next_word",
    "ngram_table",
    "number_line",
    "sentences",
    "table",
    "valley",
]
