"""An evaluation for readers: its tables, its methods paragraph, and a page that holds them all."""

import platform
from collections.abc import Iterator, Sequence
from html import escape
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import plots
from helpers.scoring.evaluation import Evaluation
from helpers.scoring.folds import tally
from helpers.scoring.tuning import tuners
from helpers.tables import Table, matrix, numbers

_OVERALL = ["balanced accuracy", "accuracy", "macro F1", "MCC", "ROC AUC"]
_BY_CLASS = ["recall", "specificity", "precision", "F1", "ROC AUC", "average precision"]
_DECIMALS = {"macro F1", "F1", "MCC", "ROC AUC", "average precision"}
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70em; margin: auto; padding: 1em }
table { border-collapse: collapse; font-size: 0.85em }
th, td { padding: 0.2em 0.7em; border-bottom: 1px solid #ccc; text-align: right }
th:first-child { text-align: left }
img { width: 28em; max-width: 100%; margin-top: 1.5em }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
p { overflow-wrap: anywhere }
"""


def scores(result: Evaluation, subject: str = "Scores", *, show: Sequence[str] = _OVERALL) -> Table:
    """Show each model beside the baseline. `show` may name any metric of `result.summary`."""
    return _by_model(_checked(result).summary, show, f"{subject}, with 95% intervals")


def differences(result: Evaluation, *, show: Sequence[str] = _OVERALL) -> Table:
    """Show how far each model's scores exceed each other's."""
    caption = "Paired differences, with 95% intervals (% means percentage points)"
    return _by_model(_checked(result).differences, show, caption)


def classes(result: Evaluation, model: str, *, show: Sequence[str] = _BY_CLASS) -> Table:
    """Show one model's scores for each class."""
    _checked(result).confusion(model)  # refuses an unknown model
    found = result.summary.loc[model]
    labels = [result.labels[c] for c in np.unique(result.actual)]
    show = _available(show, [m for m in _BY_CLASS if f"{m} of {labels[0]}" in found.index])
    body = [[str(x), *(_cell(m, *found.loc[f"{m} of {x}"]) for m in show)] for x in labels]
    return Table([["", *show], *body], f"Each class under {model}, with 95% intervals")


def methods(result: Evaluation) -> str:
    """Return a paragraph that says what was done, for a paper's methods section."""
    return " ".join(_sentences(_checked(result)))


def save_report(result: Evaluation, path: str | Path, *, title: str = "Classifier report") -> Path:
    """Save an evaluation as one HTML file that needs nothing else, and return its path.

    It holds the data's make-up, the folds, the scores and differences with their intervals, each
    model's matrix and curves, any permutation test that has been run, the methods and the versions.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"A report is a web page, so its name must end in .html: {path.name}")
    body = "\n".join(_sections(_checked(result)))
    path.write_text(
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>\n"
        f"<main><h1>{escape(title)}</h1>\n{body}</main></html>\n",
        encoding="utf-8",
    )
    return path


def _checked(result: Evaluation) -> Evaluation:
    if not isinstance(result, Evaluation):
        raise TypeError("There is no result to show. Run `evaluate` first, and mend any error.")
    return result


def _cell(metric: str, value: float, low: float, high: float) -> str:
    if np.isnan(value):
        return "undefined"
    style = "z.2f" if metric.split(" of ")[0] in _DECIMALS else "z.1%"
    return f"{value:{style}}" + (f" ({low:{style}} to {high:{style}})" if low < high else "")


def _available(show: Sequence[str], metrics: list[str]) -> list[str]:
    """Return the metrics to show. Without scores, a default leaves out those that need them."""
    if show is _OVERALL or show is _BY_CLASS:
        return [metric for metric in show if metric in metrics]
    show = [show] if isinstance(show, str) else list(show)
    if unknown := [metric for metric in show if metric not in metrics]:
        raise ValueError(f"There is no metric {unknown[0]!r}. There are: {metrics}.")
    return show


def _by_model(frame: pd.DataFrame, show: Sequence[str], caption: str) -> Table:
    cells = {key: _cell(key[1], *row) for key, *row in frame.itertuples()}
    show = _available(show, list(frame.index.unique("metric")))
    body = [[str(m), *(cells.get((m, x), "–") for x in show)] for m in frame.index.unique("model")]
    return Table([["", *show], *body], caption)


def _sentences(result: Evaluation) -> Iterator[str]:
    rows, groups = len(result.actual), int(result.groups.max()) + 1
    unit, names = "group" if groups < rows else "row", ", ".join(map(str, result.predicted))
    yield f"The data had {rows:,} rows in {len(set(result.actual))} classes,"
    yield f"from {groups:,} groups." if groups < rows else "and the rows were treated as unrelated."
    if result.folds is None:
        yield f"We scored ready-made predictions ({names}), taking each model as fixed."
    else:
        counts = " or ".join(map(str, np.unique(result.folds.max(axis=1) + 1)))
        repeats = len(result.folds)
        yield f"We evaluated each model ({names}) by stratified {counts}-fold cross validation"
        yield "with each group kept in one fold" if groups < rows else "of the rows"
        yield f"(seed {result.seed}). All models met the same folds, and every step of a model was"
        yield "fitted to the training folds alone. Held-out predictions were pooled over the folds"
        yield f"and averaged over {repeats} shuffles." if repeats > 1 else "of one shuffle."
    for name, model in result.models.items():
        for part in tuners(model):
            yield f"In {name}, {type(part).__name__} ran its own cross validation inside each"
            yield "training set, with groups kept whole" if groups < rows else "training set"
            score = getattr(part, "scoring", None)
            named = score.replace("_", " ") if isinstance(score, str) else "a score of our own"
            yield f"(selecting on {named})." if score else "(to fit its later step)."
    yield f"The baseline always predicted the commonest class, {result.commonest}."
    yield "The 95% intervals are Wilson intervals with a t quantile, for an effective sample size"
    yield f"estimated by a jackknife over {unit}s; differences were paired by {unit}."
    if result.folds is not None:
        yield "The variance was enlarged to allow for the overlap between training sets."
    if result.permutations:
        yield f"For each p-value, the labels were permuted {result.permutations:,} times"
        if groups < rows:
            mixed = len(set(zip(result.groups, result.actual, strict=True))) > groups
            yield "between whole groups" + ", and within those of several classes," * mixed
        yield "and one shuffle was cross validated afresh; its balanced accuracy was compared with"
        yield "that of the first real shuffle."
    yield f"We used scikit-learn {version('scikit-learn')}."


def _sections(result: Evaluation) -> Iterator[str]:
    yield f"<h2>Methods</h2><p>{escape(methods(result))}</p><h2>Data</h2>"
    counts = tally(result.actual, result.groups, len(result.labels))
    sizes = {"rows": counts.sum(axis=0), "groups": np.count_nonzero(counts, axis=0)}
    yield numbers(pd.DataFrame(sizes, result.labels).query("rows > 0"), "Classes")._repr_html_()
    if isinstance(result.data, pd.DataFrame):
        first = ", ".join(map(str, result.data.columns[:20])) + ", …" * (result.data.shape[1] > 20)
        gaps = result.data.isna().to_numpy().sum()
        yield f"<p>{result.data.shape[1]:,} features ({escape(first)}), with {gaps:,} gaps.</p>"
    elif result.data is not None:
        yield f"<p>{np.prod(result.data.shape[1:], dtype=int):,} features.</p>"
    if result.folds is not None:
        folds = pd.DataFrame(tally(result.actual, result.folds[0], len(result.labels)))
        folds = folds.set_axis(result.labels, axis=1).rename(index=lambda f: f"fold {f + 1}")
        yield numbers(folds, "Rows in each fold of the first shuffle")._repr_html_()

    yield f"<h2>Scores</h2>{scores(result)._repr_html_()}{differences(result)._repr_html_()}"
    if result.p_values is not None:
        digits = len(str(result.permutations)) + 1
        yield numbers(result.p_values.to_frame(), "Permutation test", digits=digits)._repr_html_()
    shuffle = "" if result.folds is None else " (first shuffle)"
    for name in result.predicted:
        yield f"<h2>{escape(str(name))}</h2>"
        if name in result.models:
            yield f"<pre>{escape(result.models[name].__repr__(100_000))}</pre>"
        yield classes(result, name)._repr_html_()
        yield matrix(result.confusion(name), f"Confusion matrix{shuffle}")._repr_html_()
        if name in result.scores and len(set(result.actual)) > 1:
            yield _image(plots.roc(result, model=name, title=f"ROC{shuffle}"))
            title = f"Precision and recall{shuffle}"
            yield _image(plots.precision_recall(result, model=name, title=title))
            if name in result.with_probabilities:
                yield _image(plots.calibration(result, model=name, title=f"Calibration{shuffle}"))
    used = [f"{name} {version(name)}" for name in ("scikit-learn", "numpy", "scipy", "pandas")]
    yield f"<h2>Versions</h2><p>Python {platform.python_version()}, {', '.join(used)}</p>"


def _image(picture: plots.Picture) -> str:
    png = picture._repr_mimebundle_()[0]["image/png"]
    return f'<img src="data:image/png;base64,{png}" alt="{escape(picture.alt)}">'
