"""Figures that are mostly text, in HTML so that they wrap and can be copied."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from ..corpus import Split
from ..language import _, whole_number
from ..settings import Settings
from ..text import Sentences
from ..vocabulary import count_words, make_vocabulary
from .picture import Picture
from .style import FONT, GRID, INK, MARK_LIGHT, PAPER, WIDTH, X_LIGHT, Z_LIGHT, number, shorten


def card(inner: str, description: str) -> Picture:
    """The class keeps MathJax from reading a user's $x$ as a formula."""
    return Picture(
        f'<div class="mathjax_ignore tex2jax_ignore" style="background:{PAPER};color:{INK};'
        f"font:19px/1.5 {FONT};border:1px solid {GRID};border-radius:8px;padding:12px 18px;"
        f'box-sizing:border-box;max-width:{WIDTH}px;overflow:auto;overflow-wrap:anywhere">'
        f"{inner}</div>",
        description,
    )


def paragraph(text: str) -> str:
    return f'<div style="margin:4px 0">{escape(text)}</div>'


def _cell(tag: str, value: object, colour: str, align: str) -> str:
    text = number(value, 1) if isinstance(value, float) else str(value)
    return (
        f'<{tag} style="padding:3px 16px;font-size:18px;white-space:nowrap;text-align:{align};'
        f"color:{INK};"
        f'background:{colour};border-bottom:1px solid {GRID}">{escape(text)}</{tag}>'
    )


def table_markup(
    heading: Sequence[str], rows: Iterable[Sequence[object]], colours: Sequence[str] = ()
) -> str:
    aligns = ["left"] + ["left" if colours else "right"] * (len(heading) - 1)
    head = map(_cell, ["th"] * len(heading), heading, colours or [PAPER] * len(heading), aligns)
    body = (
        "".join(_cell("td", value, PAPER, align) for value, align in zip(row, aligns, strict=False))
        for row in rows
    )
    lines = "".join(f"<tr>{cells}</tr>" for cells in ("".join(head), *body))
    return f'<table style="border-collapse:collapse;margin:0">{lines}</table>'


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> Picture:
    """Decimal numbers are shown with one decimal."""
    return card(table_markup(heading, rows), _("Table: {columns}", columns=", ".join(heading)))


def ngram_table(rows: Sequence[Sequence[str]]) -> Picture:
    """The note's table 1."""
    inputs = len(rows[0]) - 1 if rows else 0
    heading = [*(_("Input {number}", number=i + 1) for i in range(inputs)), _("Target")]
    markup = table_markup(heading, rows[:200], [X_LIGHT] * inputs + [Z_LIGHT])
    return card(markup + paragraph(_("Rows: {count}", count=len(rows))), _("The table of N-grams"))


def _underlined(words: Sequence[str], copied: Sequence[bool]) -> str:
    runs = []
    for is_copy, run in groupby(zip(words, copied, strict=True), key=lambda pair: pair[1]):
        text = escape(" ".join(word for word, _is_copy in run))
        runs.append(f'<u style="background:{MARK_LIGHT}">{text}</u>' if is_copy else text)
    return " ".join(runs)


def marked_sentences(
    sentences: Sequence[Sequence[str]], copied: Sequence[Sequence[bool]]
) -> Picture:
    """Generated sentences, with the words that are copied from the corpus marked."""
    lines = map(_underlined, sentences, copied)
    share = sum(map(sum, copied)) / max(1, sum(map(len, copied)))
    note = _("Underlined: copied from the text ({share:.0f}% of the words).", share=100 * share)
    return card(
        "".join(f"<div>{line}</div>" for line in lines) + f"<b>{paragraph(note)}</b>",
        _("Generated sentences with the copied passages marked"),
    )


def text_preview(origin: str, sentences: Sentences, parts: Split) -> Picture:
    """What a training on this text would have to work with."""
    counts, vocabulary = count_words(sentences), make_vocabulary(parts.training, Settings.V)
    unknown = sum(count for word, count in counts.items() if word not in vocabulary)
    heading = [_("Words"), _("Sentences"), _("Different words"), "V", _("Unknown words")]
    sizes = map(whole_number, (counts.total(), len(sentences), len(counts), len(vocabulary)))
    start = " / ".join(" ".join(words[:40]) for words in sentences[:4])
    inner = (
        f"<b>{paragraph(_('Ready to train on: {origin}', origin=shorten(origin, 120)))}</b>"
        + table_markup(heading, [[*sizes, f"{100 * unknown / counts.total():.1f} %"]])
        + paragraph(_("It begins: {start}", start=shorten(start, 140)))
    )
    if not parts.validation:
        inner += paragraph(
            _("The text is too short to split, so the model will learn it by heart.")
        )
    return card(inner, _("A preview of the text"))


def sentences(texts: Iterable[object]) -> Picture:
    """Generated texts, one on each line."""
    return card("".join(paragraph(str(text)) for text in texts), _("Generated sentences"))
