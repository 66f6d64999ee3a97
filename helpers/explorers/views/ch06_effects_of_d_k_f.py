"""The explorer of chapter 6."""

from sklearn.model_selection import LeaveOneOut, StratifiedKFold

from helpers import datasets, source_recipe
from helpers.explorers.sliders import Explorer
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web import markup
from helpers.web.markup import percent

D = [1, 2, 3, 5, 7, 10, 15, 20, 50, 100, 344]
K = [1, 2, 3, 4, 5, 7, 10, 15]
PUBLISHED = [("10", "1", "10"), ("344", "1", "10"), ("3", "1", "10"), ("10", "5", "10")]


def d_k_f() -> Explorer:
    """Explore k-NN on the shape space by the published protocol.

    With f = 10 the folds are the published ones. Other folds are stratified and shuffled once.
    """
    cells = datasets.load_shape_space()
    splitters = {
        str(f): StratifiedKFold(f, shuffle=True, random_state=0) for f in (2, 3, 5, 10, 20)
    }
    splitters |= {"10": None, f"{len(cells.target)} (leave one out)": LeaveOneOut()}
    matrices: dict[tuple[str, ...], ConfusionMatrix] = {
        (str(row.d), str(row.k), f): row.confusion
        for f, cv in splitters.items()
        for row in source_recipe.sweep(cells, d=D, k=K, cv=cv).itertuples()
    }

    def view(*setting: str) -> str:
        cm = matrices[setting]
        rows = [
            [name, percent(scored.accuracy), percent(scored.balanced_accuracy)]
            for name, scored in [("k-NN", cm), ("the clown", cm.baseline())]
        ]
        note = "★ A published setting" if setting in PUBLISHED else "Not a published setting"
        scores = markup.table([["", "accuracy", "balanced accuracy"], *rows])
        return markup.table(cm.rows(), note) + scores

    controls = {
        "Dimensions d": [*map(str, D)],
        "Neighbours k": [*map(str, K)],
        "Folds f": [*splitters],
    }
    presets = {f"★ d = {d}, k = {k}": (d, k, f) for d, k, f in PUBLISHED}
    return Explorer("d, k and f", controls, view, PUBLISHED[0], presets)
