"""The explorer of chapter 6."""

from itertools import product

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale
from sklearn.utils import Bunch

from helpers import datasets, source_recipe
from helpers.explorers import readouts as show
from helpers.explorers.sliders import Explorer, Slider, moving, pickable
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web import svg
from helpers.web.markup import percent

D = [1, 2, 3, 5, 7, 10, 15, 20, 50, 100, 344]
K = [1, 2, 3, 4, 5, 7, 10, 15]
F = [2, 3, 5, 10, 20]  # and leave-one-out
PUBLISHED = [(10, 1, 10), (344, 1, 10), (3, 1, 10), (10, 5, 10)]
WANTED = 5  # monocytes


def d_k_f() -> Explorer:
    """Explore k-NN on the shape space by the published protocol, with a challenge to meet.

    With f = 10 the folds are the published ones. Other folds are stratified and shuffled once.
    """
    cells = datasets.load_shape_space()
    matrices = _every_setting(cells)
    fs = list(dict.fromkeys(f for _, _, f in matrices))
    clown = matrices[PUBLISHED[0]].baseline()
    sizes = clown.counts.sum(axis=1).to_dict()
    found = {
        at: dict(zip(sizes, cm.counts.to_numpy().diagonal(), strict=True))
        for at, cm in matrices.items()
    }
    winners = [
        at
        for at, cm in matrices.items()
        if cm.accuracy > clown.accuracy and found[at]["monocyte"] >= WANTED
    ]
    presets = {f"d = {d}, k = {k}": [D.index(d), K.index(k), fs.index(f)] for d, k, f in PUBLISHED}
    names, start = ["Dimensions d", "Neighbours k", "Folds f"], next(iter(presets.values()))
    d, k, f = map(Slider, names, ([*map(str, stops)] for stops in (D, K, fs)), start)
    axes = show.Axes((-0.5, len(D) - 0.5), (-0.5, len(K) - 0.5), 275, 152, left=42.5, top=18.5)

    def grid(at: int) -> str:
        tiles = []
        for i, j in product(range(len(D)), range(len(K))):
            setting, (x, y) = (D[i], K[j], fs[at]), axes(i, j)
            score = matrices[setting].balanced_accuracy
            depth = np.interp(score, [clown.balanced_accuracy, 0.7], [0.03, 0.6])
            tiles += [
                f'<path d="M{x - 12:.0f} {y - 9:.0f}h24v18h-24z" opacity="{depth:.2f}" '
                f'fill="{show.SHADE}"/>',
                svg.text(x, y + 4, f"{100 * score:.0f}", style="jc-small"),
            ]
        return "".join(tiles)

    def frame(i: int, j: int) -> str:
        return svg.at(*axes(i, j), '<path class="jc-ring" d="M-13-10h26v20h-26z"/>')

    def result(i: int, j: int, at: int) -> str:
        setting = D[i], K[j], fs[at]
        cm, hits = matrices[setting], found[setting]
        rows = [
            show.bar(show.badge(name), n / sizes[name], f"{n} of {sizes[name]}", show.colour(name))
            for name, n in hits.items()
        ]
        for name, own, base in [
            ("accuracy", cm.accuracy, clown.accuracy),
            ("balanced acc.", cm.balanced_accuracy, clown.balanced_accuracy),
        ]:
            rows.append(show.bar(name, own, percent(own), "#888", tick=base))
        race = ["Loses to", "Ties with", "Beats"][1 + int(np.sign(cm.accuracy - clown.accuracy))]
        verdict = "✓ Challenge met!" if setting in winners else "Not yet."
        return show.bars(rows) + show.says(
            f"{verdict} {race} the clown's {percent(clown.accuracy)} (the tick), and finds "
            f"{hits['monocyte']} of the monocytes.",
            won=setting in winners,
        )

    chart = svg.picture(
        svg.text(180, 11, "balanced accuracy (%)", style="jc-bold"),
        axes.frame(
            "dimensions d", dict(enumerate(d.stops)), "neighbours k", dict(enumerate(k.stops))
        ),
        moving(grid, f),
        moving(frame, d, k),
        pickable(axes, d, k),
        height=201,
        alt="Balanced accuracy for every d and k, with the chosen setting framed.",
    )
    view = show.panels([chart], [moving(result, d, k, f, tag="div")])
    view += _answer(winners, len(matrices))
    view += show.note("The four published settings:")
    return Explorer("d, k and f", [d, k, f], view, presets)


def _every_setting(cells: Bunch) -> dict[tuple[int, int, int], ConfusionMatrix]:
    """Cross validate each (d, k, f)."""
    matrices = {}
    for f in F:
        cv = None if f == 10 else StratifiedKFold(f, shuffle=True, random_state=0)
        for row in source_recipe.sweep(cells, d=D, k=K, cv=cv).itertuples():
            matrices[row.d, row.k, f] = row.confusion
    scaled, names = minmax_scale(cells.data), cells.target.to_numpy(str)
    for d, k in product(D, K):
        # Asked about None, scikit-learn predicts each training case from the others.
        predicted = KNeighborsClassifier(k).fit(scaled[:, :d], names).predict(None)
        cm = ConfusionMatrix.from_predictions(actual=cells.target, predicted=predicted)
        matrices[d, k, len(names)] = cm
    return matrices


def _answer(winners: list[tuple[int, int, int]], tried: int) -> str:
    folds: dict[str, list[str]] = {}
    for d, k, f in winners:
        folds.setdefault(f"d = {d}, k = {k}", []).append(str(f))
    listed = "".join(f"<li>{model}, with f = {' or '.join(fs)}</li>" for model, fs in folds.items())
    return (
        f"<details><summary>The challenge's answer</summary><p>Only {len(winners)} of {tried} "
        f"settings meet it.</p><ul>{listed}</ul><p>Take one, and change only f. The classifier is "
        "the same, yet it can stop winning. A setting found by hunting owes part of its score to "
        "luck.</p></details>"
    )
