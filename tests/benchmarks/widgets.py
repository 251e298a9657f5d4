"""From a control to its repaint in Chromium, beside plain `interact` with matplotlib.

python -m tests.benchmarks.widgets
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat

from tests.browser import NOTEBOOK, chromium, jupyterlab, open_notebook, run_all

ROUNDS = 15
SET_UP = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
import nnlm_helpers as nn
from nnlm_helpers import widgets
stories, model = nn.example_sentences(), nn.example_model()
few = [nn.train(stories[:2000], d=d, epochs=4, progress=False) for d in (4, 16, 64)]
plain, smoothed = nn.count_ngrams(stories, smoothing="none"), nn.count_ngrams(stories)
models = {"a": plain, "b": smoothed, "c": model}
"""
BASELINE = """
@ipywidgets.interact(a=(1.0, 3.0))
def plot(a=2.0):
    x = np.linspace(-4, 4, 100)
    plt.plot(x, 1 / (1 + np.exp(-a * x)))
    plt.show()
"""
WORDS = "hund kat hest fugl rød blå grøn gul mandag fredag søndag mor far søster to tre fire"
# Each figure, and how it is used: its first slider, its text field, or buttons in turn.
CASES = [
    ("`interact` with matplotlib", BASELINE, "slider"),
    *[
        (f"{code.partition('(')[0]}, {use}", f"widgets.{code}", use)
        for code, uses in {
            "Neuron()": ["slider"],
            "SoftmaxBars(['a', 'b', 'c'], [2, 1, -1])": ["slider"],
            "WeightCounter()": ["slider"],
            "LogCurve()": ["slider"],
            "TwoTargets('a', 'b')": ["slider"],
            "Ball()": ["slider"],
            "NetworkAtWork(model, 'og en kat')": ["slider", "text"],
            "ManyDraws(model, 'og en kat')": ["slider", "Træk igen"],
            "WordByWord(model, 'og en kat')": ["slider", "Tag det trukne ord"],
            "Copies(model, stories)": ["Skriv"],
            "LossBySize(few)": ["slider"],
            f"WordMap(model.vectors, {WORDS.split()})": ["text"],
            "InputBlocks(model, 'og en kat')": ["text"],
            "SideBySide(models, 'og en kat')": ["text"],
            "GuessingGame(model, stories)": ["Næste sætning"],
            "TrainingLab(stories, model.vectors, 'en kat')": ["Ét skridt", "Start/Stop"],
        }.items()
        for use in uses
    ],
]
# The clock runs from the user's event to the frame after the new picture is in the page.
WATCH = """(output, awaited) => {
    const picture = () => output.querySelector("svg, img, .mathjax_ignore");
    const before = picture().outerHTML;
    window.repaint = new Promise(resolve => {
        let began;
        for (const kind of ["keydown", "input", "click"])
            output.addEventListener(kind, () => began ??= performance.now(), true);
        const watcher = new MutationObserver(() => {
            const now = picture()?.outerHTML;
            if (!began || !now || now === before || !now.includes(awaited)) return;
            watcher.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - began));
        });
        watcher.observe(output, {subtree: true, childList: true, attributes: true});
    });
}"""


def time_once(page, output, use, turn):
    output.scroll_into_view_if_needed()
    if use == "Start/Stop":
        output.get_by_role("button", name="Start").click()
        page.wait_for_timeout(500)
    output.evaluate(WATCH, "Stoppet" if use == "Start/Stop" else "")
    if use == "slider":
        output.get_by_role("slider").first.press(["ArrowLeft", "ArrowRight"][turn % 2])
    elif use == "text":
        output.get_by_role("textbox").fill(["mandag", "mor"][turn % 2])
    else:
        output.get_by_role("button", name=use.rpartition("/")[2], exact=True).click()
    return page.evaluate("window.repaint")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(Path(folder)) as lab,
    ):
        cells = map(nbformat.v4.new_code_cell, [SET_UP, *(code for _, code, _ in CASES)])
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=kernel)
        nbformat.write(notebook, Path(folder, "timing.ipynb"))
        page = open_notebook(browser, lab.address("timing.ipynb"))
        run_all(page)
        outputs = page.locator(f"{NOTEBOOK} .jp-Cell-outputArea")
        times = {name: [] for name, _, _ in CASES}
        for turn in range(ROUNDS):
            print(f"round {turn + 1}", file=sys.stderr)
            for i, (name, _, use) in enumerate(CASES, 1):
                times[name].append(time_once(page, outputs.nth(i), use, turn))
                page.wait_for_timeout(100)
    baseline = median(times[CASES[0][0]])
    print("| Control | Median, ms | Over the baseline |\n|---|---|---|")
    for name, values in times.items():
        print(f"| {name} | {median(values):.0f} | {median(values) / baseline:.2f} |")


if __name__ == "__main__":
    main()
