"""Translation of everything that a student reads. The source is English, the default Danish."""

from functools import cache
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"
LANGUAGES = ("da", "en")
_current = LANGUAGES[0]


def set_language(language: str) -> None:
    """Choose the language of messages, figures, exercises and example stories."""
    from .errors import require_choice  # errors.py needs this module first

    global _current
    require_choice("language", language, LANGUAGES)
    _current = language


def current_language() -> str:
    return _current


@cache
def _catalogue(language: str) -> dict[str, str]:
    """The .po files are read as they are, so no compiled copy can go stale."""
    import polib

    files = sorted((LOCALE / language).glob("*.po"))
    return {e.msgid: e.msgstr for file in files for e in polib.pofile(file).translated_entries()}


def translate(message: str) -> str:
    return _catalogue(_current).get(message, message)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {placeholders}."""
    return translate(message).format(**values)


def whole_number(n: int) -> str:
    """102500 as "102 500". A point or a comma would be read as a decimal sign by someone."""
    return f"{n:,}".replace(",", "\N{NO-BREAK SPACE}") if n > 9999 else str(n)
