"""Every message has one Danish translation, and every translation has a message."""

import ast
import re
from collections import defaultdict
from string import Formatter

import polib
import pytest

from nnlm_helpers import NnlmError, set_language
from nnlm_helpers.language import LOCALE, _, whole_number
from nnlm_helpers.paths import PACKAGE

CATALOGUES = sorted((LOCALE / "da").glob("*.po"))
OURS = [path for path in CATALOGUES if path.name != "argparse.po"]


def name(path):
    return path.relative_to(PACKAGE).as_posix()


def calls_in(path):
    return [
        node
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "_"
    ]


def message_of(call):
    return call.args[0].value if call.args and isinstance(call.args[0], ast.Constant) else None


def placeholders(message):
    """Each name with its format, such as ("loss", ".2f", None)."""
    return {part[1:] for part in Formatter().parse(message) if part[1] is not None}


def entries(path):
    return [entry for entry in polib.pofile(path) if not entry.obsolete]


CALLS = {path: calls for path in sorted(PACKAGE.rglob("*.py")) if (calls := calls_in(path))}


@pytest.fixture(scope="module")
def translated_in():
    places = defaultdict(list)
    for path in CATALOGUES:
        for entry in entries(path):
            if entry.translated():
                places[entry.msgid].append(path.name)
    return places


def test_messages_and_catalogues_are_found():
    assert PACKAGE / "errors.py" in CALLS
    assert LOCALE / "da" / "core.po" in OURS


@pytest.mark.parametrize("path", CALLS, ids=name)
def test_each_message_is_a_literal_and_is_given_its_values(path):
    for call in CALLS[path]:
        where = f"{name(path)}:{call.lineno}"
        assert len(call.args) == 1 and isinstance(message_of(call), str), where
        given = {keyword.arg for keyword in call.keywords}
        needed = {re.split(r"[.\[]", field[0])[0] for field in placeholders(message_of(call))}
        assert None in given or given == needed, where


@pytest.mark.parametrize("path", CALLS, ids=name)
def test_each_message_has_exactly_one_translation(path, translated_in):
    places = {message: translated_in[message] for message in map(message_of, CALLS[path])}
    assert {message: files for message, files in places.items() if len(files) != 1} == {}


@pytest.mark.parametrize("path", OURS, ids=name)
def test_translations_keep_the_placeholders(path):
    assert [e.msgid for e in entries(path) if placeholders(e.msgid) != placeholders(e.msgstr)] == []


@pytest.mark.parametrize("path", OURS, ids=name)
def test_no_entry_is_unused(path):
    used = {message_of(call) for calls in CALLS.values() for call in calls}
    assert [entry.msgid for entry in entries(path) if entry.msgid not in used] == []


def test_argparses_phrases_keep_their_placeholders():
    fields = re.compile(r"%(?:\(\w+\))?[rs]").findall
    for entry in entries(LOCALE / "da" / "argparse.po"):
        assert sorted(fields(entry.msgid)) == sorted(fields(entry.msgstr))


def test_danish_is_the_default_and_english_can_be_chosen():
    assert _("Pass {number}", number=2) == "Gennemløb 2"
    set_language("en")
    assert _("Pass {number}", number=2) == "Pass 2"
    with pytest.raises(NnlmError, match="'dansk'.*da, en"):
        set_language("dansk")


def test_large_numbers_have_no_sign_that_looks_decimal():
    assert whole_number(2000) == "2000"
    assert whole_number(1_102_500).split("\N{NO-BREAK SPACE}") == ["1", "102", "500"]


def test_a_notebook_shows_the_message_and_no_traceback():
    assert NnlmError("Vælg et mindre d.")._render_traceback_() == ["Vælg et mindre d."]
