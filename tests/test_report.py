import re

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from helpers import evaluate, evaluate_predictions, report, save_report

MARKUP = '<script>"µ" & $x$</script>'


def test_the_report_is_one_file_in_which_text_stays_text(tmp_path):
    groups = np.repeat(range(8), 3)
    X = pd.DataFrame({MARKUP: groups % 2 + np.linspace(0, 0.1, 24)})
    model = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 3]}, cv=2)
    y = np.where(groups % 2, MARKUP, "other")
    result = evaluate({MARKUP: model}, X, y, groups=groups, folds=2, shuffles=1)
    assert "permuted" not in report.methods(result)
    result.permutation_test(n=2)
    page = save_report(result, tmp_path / "r.html", title=MARKUP).read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;&quot;µ&quot; &amp; $x$" in page
    assert re.findall(r'(?:src|href)="(\w+)', page) == ["data"] * 3
    for fact in [
        "24 rows in 2 classes, from 8 groups",
        "2-fold cross validation with each group kept in one fold",
        "of one shuffle",
        "selecting on balanced accuracy",
        "permuted 2 times between whole groups and",
        "100.0% (",
        "Confusion matrix (first shuffle)",
    ]:
        assert fact in page


def test_predictions_made_elsewhere_claim_no_cross_validation(tmp_path):
    result = evaluate_predictions({"net": [1, 1, 1, 1]}, actual=[0, 1, 1, 1], groups=None)
    page = save_report(result, tmp_path / "r.html").read_text(encoding="utf-8")
    assert "treated as unrelated" in page
    assert not re.search("fold|shuffle|nan", page)
    assert report.classes(result, "net", show=["precision"]).rows[1] == ["0", "undefined"]
    assert report.scores(result).rows[1][:2] == ["baseline", "50.0%"]
    with pytest.raises(ValueError, match="must end in"):
        save_report(result, tmp_path / "my_table.csv")
