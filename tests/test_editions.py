"""The Danish and the English edition cannot drift apart, and what is saved in them reads well."""

import ast
import re
from statistics import median

import pytest
from course import EVERY_NOTEBOOK, NAMES, NOTEBOOKS, read

NUMBERS = [f"{number:02}" for number in range(11)]


def _shape(source):
    """The code with its strings and names blanked, and the names in order."""
    tree, names = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
        field = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node))
        if field:
            names.append(getattr(node, field))
            setattr(node, field, "")
    return ast.dump(tree), names


def _cell_pairs(number):
    danish, english = (read(NOTEBOOKS[language][int(number)]).cells for language in ("da", "en"))
    return list(zip(danish, english, strict=True))


def name_pairs(number):
    """Each Danish name in the code, with the English one that stands in its place."""
    return {
        pair
        for danish, english in _cell_pairs(number)
        if danish.cell_type == "code"
        for pair in zip(_shape(danish.source)[1], _shape(english.source)[1], strict=True)
    }


def test_both_editions_have_all_eleven_notebooks():
    for paths in NOTEBOOKS.values():
        assert [path.name[:2] for path in paths] == NUMBERS


@pytest.mark.parametrize("number", NUMBERS)
def test_the_editions_have_the_same_cells_and_code(number):
    for danish, english in _cell_pairs(number):
        assert (danish.cell_type, danish.metadata) == (english.cell_type, english.metadata)
        if danish.cell_type == "code":
            assert _shape(danish.source)[0] == _shape(english.source)[0], english.source
        else:
            for mark in (r"^#+ ", r"\$\$", r"^\|", r"\.ipynb\)"):
                found = [re.findall(mark, cell.source, re.M) for cell in (danish, english)]
                assert found[0] == found[1], english.source


@pytest.mark.parametrize("number", NUMBERS)
def test_only_the_examples_own_variables_are_renamed_and_always_alike(number):
    pairs = name_pairs(number)
    assert len(pairs) == len({da for da, _ in pairs}) == len({en for _, en in pairs})
    first_cell = next(da for da, _ in _cell_pairs(number) if da.cell_type == "code")
    imported = set(re.findall(r"\w+", first_cell.source)) | set(__builtins__)
    assert {(da, en) for da, en in pairs if da in imported and da != en} == set()


@pytest.mark.parametrize(("language", "path"), EVERY_NOTEBOOK, ids=NAMES)
def test_a_saved_notebook_reads_well_with_no_kernel(language, path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert code[0].source.endswith(f'start("{language}")')
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert median(len(cell.source.splitlines()) for cell in code) <= 4
    assert "widgets" not in notebook.metadata
    for cell in code:
        kinds = {kind for output in cell.outputs for kind in output.get("data", ())}
        assert not any("widget" in kind for kind in kinds)
        if "widgets." in cell.source:
            assert kinds >= {"image/svg+xml", "image/png"} or "text/html" in kinds
    prose = " ".join(cell.source for cell in notebook.cells)
    for link in re.findall(r"\]\((\S+\.ipynb)\)", prose):
        assert (path.parent / link).exists()


@pytest.mark.parametrize("path", NOTEBOOKS["en"], ids=lambda path: path.name[:2])
def test_the_english_edition_has_no_danish_letters(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if re.search("[æøå»«]", line)] == []
