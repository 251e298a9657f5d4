"""Each whole notebook is run, and then its controls are used and its training is checked."""

import os

import nbformat
import pytest
from course import EVERY_NOTEBOOK, NAMES, NOTEBOOKS, ROOT, read
from nbclient import NotebookClient
from test_editions import name_pairs

# What the prose says of the cells whose output nbval does not compare, in the Danish names.
CLAIMS = {
    "01": """
assert {vektorer}.array.shape == (2000, 64)
family = {baggrund}.split()
cat, monday = ({vektorer}.similarity(family[0], family[i]) for i in (1, 8))
assert cat > monday + 0.2
""",
    "06": """
assert {min_model}.history[-1].validation_loss < np.log(2000) - 3
assert {min_model}.history[-1].training_loss < {min_model}.history[0].training_loss - 0.2
""",
    "08": "assert {lille_model}.perplexity({sætninger}) < 1.5",
    "09": """
learned, drawn = (result.summary[0] for result in {resultat}.results)
counted = nn.count_ngrams({lille}, validation={validering}, V=1000).perplexity({validering})
assert learned < counted < drawn
last = [network.history[-1] for network in {netværkene}]
assert all(a.training_loss > b.training_loss for a, b in zip(last, last[1:]))
assert min(last, key=lambda point: point.validation_loss) in last[1:-1]
assert max({flere}) < 100 and max({få}) < 100
""",
    "10": """
assert [len(result.perplexities) for result in {resultat}.results] == [3] * 5
assert all(result.summary[2] < 100 for result in {resultat}.results)
""",
}


def run_and_drive(language, path, folder, monkeypatch):
    notebook = read(path)
    figures = sum(c.source.count("widgets.") for c in notebook.cells if c.cell_type == "code")
    assert figures > 0
    names = {da: en if language == "en" else da for da, en in name_pairs(path.name[:2])}
    after = [
        CLAIMS.get(path.name[:2], "").format(**names),
        f"import driving\nawait driving.drive_all({figures})",
    ]
    notebook.cells += map(nbformat.v4.new_code_cell, after)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [ROOT, ROOT / "tests"])))
    monkeypatch.setenv("NNLM_CACHE", str(folder / "cache"))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    # ipywidgets and asyncio print a callback's error instead of raising it.
    assert notebook.cells[-1].outputs == []
    return notebook


@pytest.mark.parametrize(("language", "path"), EVERY_NOTEBOOK, ids=NAMES)
def test_every_control_works_after_the_whole_notebook(language, path, tmp_path, monkeypatch):
    notebook = run_and_drive(language, path, tmp_path, monkeypatch)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_each_notebook_that_trains_has_claims_to_check():
    for path in NOTEBOOKS["da"]:
        tags = [tag for cell in read(path).cells for tag in cell.metadata.get("tags", [])]
        assert ("nbval-ignore-output" in tags) == (path.name[:2] in CLAIMS)
