"""The tables that an explorer of a yes-or-no test shows."""

from helpers.scoring.confusion import METRICS, ConfusionMatrix
from helpers.web import markup
from helpers.web.markup import percent


def outcome(cm: ConfusionMatrix, caption: str) -> str:
    """The matrix, and the metrics of its first class."""
    values = cm.per_class().iloc[0]
    rows = [["", *METRICS], [str(cm.labels[0]), *(percent(values[name]) for name in METRICS)]]
    return markup.table(cm.rows(), caption) + markup.table(rows)
