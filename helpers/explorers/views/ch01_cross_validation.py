"""The explorers of chapter 1."""

import numpy as np
from matplotlib.path import Path
from scipy.ndimage import gaussian_filter
from skimage.measure import find_contours
from sklearn.model_selection import PredefinedSplit
from sklearn.neighbors import KDTree, KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from helpers import datasets
from helpers.explorers import readouts as show
from helpers.explorers.sliders import Explorer, Slider, moving, pickable
from helpers.scoring.columns import require_same_length
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web import svg
from helpers.web.markup import percent

K = [1, 3, 5, 9, 15, 25, 51, 75, 101, 121]
# Just off the millimetres that Anderson measured in, so that few flowers are equally far away.
LENGTHS, WIDTHS = 1.013 + 0.3 * np.arange(21), 0.104 + 0.15 * np.arange(17)
_SPAN = 205  # a rescaled feature's range in the picture, the same both ways: voters fill a circle
_STAR = '<path class="jc-marks" d="M0-7 2-2H7L3 1 4 6 0 3-4 6-3 1-7-2H-2z"/>'
_VEIL = "M-999-999H999V999H-999zM-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0"  # all but a circle of radius 1


def rounds(predicted: np.ndarray) -> Explorer:
    """Step through a cross validation of the irises on the published folds.

    `predicted` is the species that each flower was given while it was hidden.
    """
    iris = datasets.load_iris()
    actual, folds, predicted = iris.target.to_numpy(), iris.folds.to_numpy(), np.asarray(predicted)
    require_same_length(flowers=actual, predicted=predicted)
    species, f = list(iris.target.cat.categories), folds.max() + 1
    counts = [
        ConfusionMatrix.from_predictions(
            actual=actual[folds == fold], predicted=predicted[folds == fold], labels=species
        ).counts.to_numpy()
        for fold in range(f)
    ]
    x, y = 57 + 14 * iris.folds.groupby(folds).cumcount().to_numpy(), 13 + 22 * folds
    flowers = [show.members(x[actual == s], y[actual == s], s, size=4.6) for s in species]
    names = [svg.text(47, 17 + 22 * fold, f"fold {fold + 1}", "end") for fold in range(f)]
    step = Slider("Round", [f"{n + 1} of {f}" for n in range(f)])

    def band(now: int) -> str:
        shape = f'<rect x="1" width="318" height="22" rx="5" fill="{show.ACCENT}33"'
        return svg.at(0, 2 + 22 * now, f'{shape} stroke="currentColor"/>')

    def marking(now: int) -> str:
        wrong = (predicted != actual) & (folds <= now)
        crosses = "".join(map("M{} {}m-6-6 12 12m0-12-12 12".format, x[wrong], y[wrong]))
        scores = [
            svg.text(316, 17 + 22 * n, f"{cm.trace()} of {cm.sum()}" if n <= now else "", "end")
            for n, cm in enumerate(counts)
        ]
        return f'<path class="jc-ring" d="{crosses}"/>{"".join(scores)}'

    def tally(now: int) -> str:
        total, hidden = np.sum(counts[: now + 1], axis=0), counts[now].sum()
        return show.matrix(total, species, np.sum(counts, axis=(0, 2))) + show.says(
            f"Hide fold {now + 1}, and learn from the other {len(actual) - hidden} flowers. "
            f"Right so far: {total.trace()} of {total.sum()}, or "
            f"{percent(total.trace() / total.sum())}."
        )

    deck = svg.picture(
        moving(band, step),
        *flowers,
        *names,
        moving(marking, step),
        pickable(lambda now: (160, 13 + 22 * now), step),
        height=22 * f + 4,
        alt="The flowers, a row for each fold. The hidden fold is framed. Mistakes are crossed.",
    )
    cross = show.badge("wrong", '<path class="jc-ring" d="M-5-5 5 5M5-5-5 5"/>')
    left = [deck, show.key([*map(show.badge, species), cross])]
    return Explorer(
        "one round at a time", [step], show.panels(left, [moving(tally, step, tag="div")])
    )


def neighbours() -> Explorer:
    """Explore k-NN on the rescaled iris petals: its regions, its votes and its accuracy."""
    iris = datasets.load_iris()
    petals = iris.data[["petal length", "petal width"]].to_numpy()
    species, codes = list(iris.target.cat.categories), iris.target.cat.codes.to_numpy()
    scaler = MinMaxScaler().fit(petals)
    knn = KNeighborsClassifier(max(K) + 1).fit(scaler.transform(petals), codes)
    low, high = scaler.inverse_transform([[-0.15, -0.05], [1.15, 1.05]])
    axes = show.Axes((low[0], high[0]), (low[1], high[1]), 1.3 * _SPAN, 1.1 * _SPAN, left=44, top=2)

    def vote(lengths: np.ndarray, widths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For a lattice of new flowers and each k: the voters' reach, and each species' votes."""
        lattice = np.stack(np.meshgrid(lengths, widths, indexing="ij"), axis=-1)
        distance, nearest = knn.kneighbors(scaler.transform(lattice.reshape(-1, 2)))
        votes = [(codes[nearest] == n).cumsum(axis=1)[:, np.subtract(K, 1)] for n in range(3)]
        reach = (distance[:, np.subtract(K, 1)] + distance[:, K]) / 2
        shape = (len(lengths), len(widths), len(K))
        return reach.reshape(shape), np.stack(votes, axis=-1).reshape(*shape, 3)

    k = Slider("Neighbours k", [*map(str, K)], K.index(9))
    length = Slider("Petal length", [f"{n:.1f} cm" for n in LENGTHS], 17)
    width = Slider("Petal width", [f"{n:.2f} cm" for n in WIDTHS], 9)
    badges = [show.badge(name) for name in species]
    reach, votes = vote(LENGTHS, WIDTHS)
    winners = vote(*np.linspace(low, high, 90).T)[1].argmax(axis=-1)

    def regions(at: int) -> str:
        return "".join(
            f'<path d="{_outline(winners[:, :, at] == n, axes)}" fill="{show.colour(name)}" '
            'fill-opacity=".2" fill-rule="evenodd" stroke="#888" stroke-width=".7"/>'
            for n, name in enumerate(species)
        )

    def spot(i: int, j: int) -> tuple[float, float]:
        return axes(LENGTHS[i], WIDTHS[j])

    def circle(i: int, j: int, at: int) -> str:
        size = f"scale:{max(1, _SPAN * reach[i, j, at]):.1f}"
        return svg.at(*spot(i, j), f'<path class="jc-veil jc-glide" d="{_VEIL}" style="{size}"/>')

    def ballot(i: int, j: int, at: int) -> str:
        cast = votes[i, j, at].tolist()
        winner, tied = species[cast.index(max(cast))], cast.count(max(cast)) > 1
        counted = (
            f"<span>{badge} <b>{n}</b></span>" for badge, n in zip(badges, cast, strict=True)
        )
        verdict = "A tie, so alphabetically" if tied else "By the circle's vote"
        return show.key(counted) + show.says(f"{verdict}, ★ is {winner}.", lines=1)

    ticks = {float(n): str(n) for n in range(1, 8)}
    chart = svg.picture(
        *(show.members(*axes(*petals[codes == n].T), name) for n, name in enumerate(species)),
        '<g style="clip-path:inset(2px 9px 31px 44px) view-box">',
        moving(circle, length, width, k),
        "</g>",
        moving(regions, k),
        moving(lambda i, j: svg.at(*spot(i, j), _STAR), length, width),
        axes.frame("petal length (cm)", ticks, "petal width (cm)", {1: "1", 2: "2"}),
        pickable(spot, length, width),
        height=259,
        alt="Petal width against length, shaded by the species that k-NN would name. A star marks "
        "the new flower, and a circle holds its voters.",
    )
    curve = _accuracy_over_k(scaler.transform(petals), codes, PredefinedSplit(iris.folds), k)
    view = show.panels([chart], [moving(ballot, length, width, k, tag="div"), curve])
    return Explorer("who votes, and how well?", [k, length, width], view)


def _outline(inside: np.ndarray, axes: show.Axes) -> str:
    """Trace the true parts of a lattice that covers the axes."""
    smooth = np.pad(gaussian_filter(inside.astype(float), 0.7, mode="nearest"), 1)
    routes = []
    for shore in find_contours(smooth, 0.5):
        across, up = np.clip((shore - 1) / np.subtract(inside.shape, 1), 0, 1).T
        path = Path(
            np.transpose([axes.left + axes.width * across, axes.top + axes.height * (1 - up)])
        )
        path.should_simplify, path.simplify_threshold = True, 0.6
        corners = np.asarray(path.cleaned(simplify=True).vertices)[:-1]
        routes.append(f"M0 0{svg.route(*corners.T)}z")
    return "".join(routes)


def _accuracy_over_k(X: np.ndarray, y: np.ndarray, cv: PredefinedSplit, k: Slider) -> str:
    """Chart the mean accuracy over the rounds, on the training and on the hidden flowers."""
    scores, folds = np.zeros((2, len(K))), list(cv.split())
    for train, hidden in folds:
        tree = KDTree(X[train], leaf_size=30)  # k-NN's own, so that ties fall as they do there
        for at, size in enumerate(K):
            voters = y[train][tree.query(X, size, return_distance=False)]
            right = np.argmax([(voters == n).sum(axis=1) for n in range(3)], axis=0) == y
            scores[:, at] += np.array([right[train].mean(), right[hidden].mean()]) / len(folds)
    axes = show.Axes((-0.3, len(K) - 0.7), (0.58, 1), width=262, height=68, top=22)
    looks = [("training", "currentColor", "o"), ("held out", show.ACCENT, "s")]

    def cursor(at: int) -> str:
        parts = []
        for n, (name, colour, marker) in enumerate(looks):
            parts += [
                svg.at(*axes(at, scores[n, at]), svg.marks([0], [0], colour, marker, size=4.5)),
                svg.marks([62 + 130 * n], [8], colour, marker, size=4.5),
                svg.text(
                    71 + 130 * n, 12, f"{name} {percent(scores[n, at])}", "start", style="jc-bold"
                ),
            ]
        return "".join(parts)

    return svg.picture(
        axes.frame("neighbours k", dict(enumerate(k.stops)), "accuracy", {0.6: "60%", 1: "100%"}),
        svg.line(*axes(range(len(K)), scores[0]), style="jc-dashed"),
        svg.line(*axes(range(len(K)), scores[1]), show.ACCENT),
        moving(cursor, k),
        pickable(lambda at: axes(at, 0.8), k),
        height=121,
        alt="Accuracy against k. Training accuracy is highest with one neighbour, and held-out "
        "accuracy is not. Both collapse when k is very large.",
    )
