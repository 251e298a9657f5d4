"""From running text to sentences of lower-case words."""

import re
import sys
import unicodedata
from collections.abc import Iterator

from .errors import NnlmError
from .language import _, whole_number
from .limits import MAX_TEXT_CHARACTERS

Sentences = list[list[str]]

# Abbreviations that lead up to something, so that their full stop never ends a sentence.
_LEADING = frozenset(
    "adr ang bl.a ca cf d.v.s dr dvs e.g ekskl evt f.eks feks fhv frk fx hhv hr i.e ift iflg inkl "
    "jf jfr kl mht mr mrs ms nr p.g.a pga pkt pr prof sct skt st tlf vedr vha vs approx".split()
)
# Abbreviations that may also close a sentence. They do so before a capital letter.
_CLOSING = frozenset(
    "alm apr aug co dec el etc feb fig gl inc jr kap kr ltd lign mdr mia mio mm mv nov oct okt osv "
    "pct sek sep sept sr stk tsk spsk årh".split()
)
_MONTHS = frozenset(
    "januar februar marts april maj juni juli august september oktober november december".split()
)
_SAME_SIGN = {"’": "'", "´": "'", "ʼ": "'", "‐": "-", "‑": "-"}
_STOPS = ".!?।؟。۔։"
_STOP = re.compile(
    rf"(?P<stop>[{_STOPS}]++)(?P<gap>[^\w{_STOPS}]*+)(?=_*+(?P<next>[^\W_]{{1,12}}))"
)
_LAST_WORD = re.compile(r"(?:[^\W_]+[.'])*[^\W_]+$")
_BROKEN_AT_HYPHEN = re.compile(r"-(?<=\w-)[ \t]*+\n[ \t]*+(?!(?:og|eller|and|or)\b)(?=\w)")


def require_text_size(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise NnlmError(
            _(
                "The text is too long. The limit is {limit} characters, so use a part of it.",
                limit=whole_number(MAX_TEXT_CHARACTERS),
            )
        )


def _normalise(text: str) -> str:
    """Remove the differences that a reader cannot see."""
    text = "\n".join(text.splitlines()).replace("\N{SOFT HYPHEN}\n", "")
    for sign in set(text):
        if sign in _SAME_SIGN or unicodedata.category(sign) == "Cf":
            text = text.replace(sign, _SAME_SIGN.get(sign, ""))
    return unicodedata.normalize("NFKC", text)


def _word_pattern(text: str) -> re.Pattern[str]:
    """Letters and digits, joined by ' - . and, between digits, by , and :."""
    # \w leaves out the vowel signs of scripts such as Devanagari.
    marks = "".join(sorted(c for c in set(text) if unicodedata.category(c).startswith("M")))
    part = rf"\w[\w{marks}]*+"
    return re.compile(rf"{part}(?:(?:['.-]|(?<=\d)[,:](?=\d)){part})*+")


def _is_verse(text: str) -> bool:
    """Whether the text has so few full stops that its lines must be its sentences."""
    stops = sum(map(text.count, _STOPS))
    lines = text.count("\n") + 1
    return lines > 7 * stops and text.count(" ") + lines > 35 * stops


def _ends_sentence(before: str, stop: str, gap: str, following: str) -> bool:
    """Whether a stop ends the sentence so far, given the signs and the word that follow it."""
    goes_on = following[0].islower()
    if stop != ".":
        if not goes_on:
            return True
        # »Kom!« sagde hun. A writer who uses no capitals gives no such sign.
        return gap.isspace() and not stop.startswith(".") and before[-200:].islower()
    last = _LAST_WORD.search(before[-12:])
    word = last.group() if last else ""
    if not gap:  # bl.a and 1.000 go on, but "sover.Den" only lacks a space
        return following.istitle() and word[-3:].islower() and word[-3:].isalpha() and len(word) > 2
    tail = word.rpartition(".")[2]
    if word.lower() in _LEADING or (len(tail) == 1 and tail.isupper() and word != "I"):
        return False
    if word.isdigit():
        return not goes_on and following.lower() not in _MONTHS
    if goes_on or following[0].isdigit():
        shortened = word.lower() in _CLOSING or "." in word or (len(word) == 1 and word.isascii())
        return not shortened and not (goes_on and gap[0] in "«»\"”“'")
    return True


def _split_sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for match in _STOP.finditer(paragraph):
        before = paragraph[max(start, match.start() - 200) : match.start()]
        if _ends_sentence(before, *match.groups()):
            yield paragraph[start : match.start()]
            start = match.end()
    yield paragraph[start:]


def tokenize(text: str) -> Sentences:
    """Split a text into sentences, each a list of lower-case words without punctuation."""
    if not isinstance(text, str):
        raise NnlmError(_('A text must stand between quotation marks, like "og en kat".'))
    require_text_size(len(text))
    text = _normalise(text).replace("_", " ")
    if _is_verse(text):
        paragraphs = text.split("\n")
    else:
        paragraphs = re.split(r"\n[^\S\n]*+\n", _BROKEN_AT_HYPHEN.sub("-", text))
    find_words = _word_pattern(text).findall
    # Interned, a word is stored once however often it occurs.
    sentences = (
        list(map(sys.intern, find_words(sentence.lower())))
        for paragraph in paragraphs
        for sentence in _split_sentences(paragraph)
    )
    return [words for words in sentences if words]


def ends_with_stop(text: str) -> bool:
    """Whether a word added to the text would start a new sentence."""
    return len(tokenize(text + " Ord")[-1]) == 1
